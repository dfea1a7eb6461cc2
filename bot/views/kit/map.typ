// The picture of a battlefield. A point is about a pixel on a phone.
// People's words arrive as strings, which Typst never reads as markup.
#let plan = json(bytes(sys.inputs.plan))
#let (paper, ground, road) = (rgb("#1e1f22"), rgb("#34322f"), rgb("#8c7d63"))
#let (ink, faint, gold) = (rgb("#f7f3ea"), rgb("#d6c9ae"), rgb("#ffc94d"))
#let (blue, red) = (rgb("#2864b8"), rgb("#b02a30"))
#let (whole, gap) = (324pt, 18pt)

#set page(width: whole + 16pt, height: auto, margin: 8pt, fill: paper)
// The first comes with Typst. What it lacks is taken from the others, or any that the host has.
#set text(font: ("Libertinus Serif", "Noto Color Emoji", "Noto Sans Arabic", "DejaVu Sans"))
#set text(size: 14pt, fill: ink)
#set par(leading: 5pt, spacing: 7pt)

#let fit(words, room) = context {
  let (kept, end) = (words.clusters(), "")
  while kept.len() > 1 and measure(kept.join() + end).width > room {
    (kept, end) = (kept.slice(0, -1), "…")
  }
  kept.join() + end
}
#let wrapped(words, room) = words.split().map(word => fit(word, room)).join(" ")

#let swords = box(width: 14pt, height: 14pt, for way in (45deg, -45deg) {
  place(center + horizon, rotate(way, box(width: 8pt, height: 18pt, {
    let steel = (paint: ink, thickness: 1.8pt, cap: "round")
    place(line(start: (4pt, 0pt), end: (4pt, 18pt), stroke: steel))
    place(line(start: (1pt, 13pt), end: (7pt, 13pt), stroke: steel))
  })))
})

// Each state has a shape of its own, for those who cannot tell the colours apart.
#let token(mark: "", party: true, down: false, acting: false, hidden: false, size: 28pt, ..rest) = {
  let (side, radius) = if party { (blue, 50%) } else { (red, 10%) }
  let edge = (paint: side.lighten(55%), thickness: 1.4pt, dash: if hidden { (3pt, 2.5pt) })
  box(width: size, height: size, {
    set place(center + horizon)
    if acting {
      place(rect(width: size + 5pt, height: size + 5pt, radius: radius, stroke: 2pt + gold))
      place(dy: -size / 2 - 5pt, polygon(fill: gold, (0pt, 0pt), (12pt, 0pt), (6pt, 7pt)))
    }
    let fill = if down or hidden { paper } else { side }
    place(rect(width: size, height: size, radius: radius, fill: fill, stroke: edge))
    if down { place(line(start: (0pt, size), end: (size, 0pt), stroke: 2pt + side.lighten(15%))) }
    set text(weight: "bold", size: 18pt)
    place(context text(mark, size: 18pt * (24pt / calc.max(24pt, measure(mark).width))))
  })
}

#let creature(who) = box(width: if plan.key == () { 58pt } else { 35pt }, inset: (top: 7pt), {
  set text(size: 13pt)
  set par(leading: 3.5pt, spacing: 3.5pt)
  block(token(..who), below: 6pt)
  if plan.key == () { par(wrapped(who.name, 52pt)) }
  if who.against != () { par(text(fill: gold, size: 12pt, "vs " + who.against.join(" "))) }
})

// Side by side with their tops level, wrapping as words do.
#let flow(items) = {
  set text(top-edge: 0pt)
  let item(each) = box(baseline: top, text(top-edge: "cap-height", each))
  par(leading: 2pt, items.map(item).join(sym.zws))
}

#let melee((party, foes)) = box(
  inset: (x: 2pt), box(
    fill: paper, stroke: 1pt + road, radius: 8pt, inset: (x: 1pt, top: 2pt, bottom: 5pt),
    flow((..party.map(creature), pad(top: 14pt, x: 2pt, swords), ..foes.map(creature))),
  ),
)

#let zone(it, width) = block(width: width, inset: (x: 3pt, y: 8pt), {
  set align(center)
  // In a box, a name that runs right to left does not reorder its neighbours.
  let name = box(text(size: 17pt, weight: "bold", wrapped(it.name, width - 8pt)))
  let notes = it.notes.map(note => box(text(fill: faint, wrapped(note, width - 8pt))))
  par((name, ..notes).join(if width == whole { text(fill: faint, " · ") } else { linebreak() }))
  let all = it.melees.map(melee) + it.others.map(who => pad(top: 2pt, creature(who)))
  if all != () { flow(all) }
})

#let field = context {
  let (boxes, y) = ((:), 0pt)
  for row in plan.rows {
    let width = (whole + gap) / row.len() - gap
    let height = calc.max(..row.map(it => measure(zone(it, width)).height))
    for (at, it) in row.enumerate() {
      boxes.insert(it.name, (x: at * (width + gap), y: y, w: width, h: height, it: it))
    }
    y += height + gap
  }
  block(width: whole, height: y - gap, {
    for (one, other) in plan.roads.map(ends => ends.map(name => boxes.at(name))) {
      // A road runs from whichever of its zones comes first in the picture.
      let (start, end, width) = if one.y == other.y {
        let level = one.y + one.h / 2
        ((whole / 2 - gap, level), (whole / 2 + gap, level), 16pt)
      } else if one.w == other.w and one.x != other.x {
        let (way, level) = (if one.x < other.x { gap } else { -gap }, other.y - gap / 2)
        ((whole / 2 - way, level - gap), (whole / 2 + way, level + gap), 9pt)
      } else {
        let narrow = if one.w < other.w { one } else { other }
        let middle = narrow.x + narrow.w / 2
        ((middle, one.y + one.h), (middle, other.y), 16pt)
      }
      place(line(start: start, end: end, stroke: width + road))
    }
    for (x, y, w, h, it) in boxes.values() {
      let plot = rect(width: w, height: h, radius: 10pt, fill: ground, stroke: 1.5pt + road)
      place(dx: x, dy: y, plot)
      place(dx: x, dy: y, zone(it, w))
    }
  })
}

#pad(y: 3pt, align(center, text(size: 17pt, weight: "bold", fit(plan.title, whole))))
#field
#if plan.key != () { grid(columns: (1fr, 1fr), inset: (top: 6pt), ..plan.key.map(((mark, name)) => {
  box(width: 25pt, strong(mark)) + box(fit(name, whole / 2 - 31pt))
})) }
#let small = token.with(size: 12pt)
#let signs = (
  party: small(), foe: small(party: false), engaged: swords, down: small(down: true),
  "to act": small(acting: true), hidden: small(party: false, hidden: true),
)
#pad(top: 5pt, align(center, text(size: 13pt, fill: faint, plan.legend.map(word => {
  box(box(baseline: 2pt, signs.at(word)) + h(6pt) + word)
}).join(h(9pt, weak: true)))))

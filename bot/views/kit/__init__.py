"""Cards, markup and gauges, which know nothing of play."""

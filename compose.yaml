services:
  kingsblood:
    build: .
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put DISCORD_TOKEN in .env}
      KINGSBLOOD_API_URL: ${KINGSBLOOD_API_URL:-}
      KINGSBLOOD_COMMANDS_PER_MINUTE: ${KINGSBLOOD_COMMANDS_PER_MINUTE:-}
      KINGSBLOOD_REQUESTS_PER_SECOND: ${KINGSBLOOD_REQUESTS_PER_SECOND:-}
      KINGSBLOOD_WORKERS: ${KINGSBLOOD_WORKERS:-}
      # Discord resets the token of a bot that connects 1,000 times in a day. With five minutes
      # between connections, even a crash loop makes at most 288.
      KINGSBLOOD_RESTART_GAP: "300"
    restart: unless-stopped
    volumes:
      - database:/var/lib/kingsblood
    logging:
      driver: local

volumes:
  database:

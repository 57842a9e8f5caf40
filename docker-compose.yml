# A server behind HTTPS. Put LEXSPHERE_DOMAIN and POSTGRES_PASSWORD in a file named .env; see docs/operating.md.

x-lexsphere: &lexsphere
  build: .
  restart: unless-stopped
  environment:
    LEXSPHERE_PUBLIC_URL: https://${LEXSPHERE_DOMAIN:?set LEXSPHERE_DOMAIN to the site's host name}
    DATABASE_URL: postgres://lexsphere@postgres/lexsphere
    PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD to a long random string}
    REDIS_URL: redis://redis:6379/0
  volumes:
    - data:/data
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

x-check: &check
  interval: 30s
  timeout: 20s
  start_period: 60s

services:
  migrate:
    <<: *lexsphere
    command: [migrate]
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *lexsphere
    healthcheck:
      <<: *check
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/ready/')"]

  worker:
    <<: *lexsphere
    command: [worker, train]
    healthcheck: &has-pulse
      <<: *check
      test: [CMD, lexsphere, has_pulse]

  interactive-worker:
    <<: *lexsphere
    command: [worker, interactive]
    healthcheck: *has-pulse

  scheduler:
    <<: *lexsphere
    command: [scheduler]
    healthcheck: *has-pulse

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: lexsphere
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD to a long random string}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=lexsphere]
      interval: 5s
      retries: 20

  # Nothing is lost with Redis's memory: unfinished jobs are sent again from the database.
  redis:
    image: redis:7.2
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  proxy:
    image: caddy:2
    restart: unless-stopped
    command: [caddy, reverse-proxy, --from, "${LEXSPHERE_DOMAIN}", --to, "web:8000"]
    ports: ["80:80", "443:443"]
    volumes:
      - certificates:/data
    depends_on:
      web:
        condition: service_healthy

volumes:
  data:
  postgres:
  certificates:

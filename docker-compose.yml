# Two nodes behind nginx, on one durable Redis and a PostgreSQL for old games.
# `docker compose up -d --build`, then open http://localhost:8080. docs/operations.md has the settings.
name: napoleon

x-node: &node
  build: .
  restart: unless-stopped
  init: true
  cap_drop: [ALL]
  environment:
    NAPOLEON_REDIS_URL: redis://redis:6379
    NAPOLEON_ARCHIVE_URL: postgresql://napoleon@archive/napoleon
    PGPASSWORD: ${NAPOLEON_ARCHIVE_PASSWORD:-napoleon}
    NAPOLEON_ARCHIVE_AFTER: ${NAPOLEON_ARCHIVE_AFTER:-}
    NAPOLEON_TIMEZONE: ${NAPOLEON_TIMEZONE:-UTC}
    NAPOLEON_INVITE: ${NAPOLEON_INVITE:-}
    NAPOLEON_INVITE_ONLY: ${NAPOLEON_INVITE_ONLY:-}
    NAPOLEON_NO_BOTS: ${NAPOLEON_NO_BOTS:-}
    NAPOLEON_PUBLIC_URL: ${NAPOLEON_PUBLIC_URL:-}
    NAPOLEON_WORKERS: ${NAPOLEON_WORKERS:-1}
    # Docker picks the proxy's address from these. The nodes publish no port, and the proxy
    # overwrites X-Forwarded-For, so a player cannot claim another address.
    NAPOLEON_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  networks: [nodes, storage]
  depends_on:
    redis:
      condition: service_healthy
    archive:
      condition: service_healthy

services:
  proxy:
    image: nginx:stable-alpine
    restart: unless-stopped
    user: nginx
    cap_drop: [ALL]
    entrypoint: [nginx, -e, stderr, -g, "daemon off;"]
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/nginx.conf:ro
    ports:
      - ${NAPOLEON_PUBLISH:-8080}:8080
    networks: [outside, nodes]
    # nginx looks the nodes up once, so it is restarted when they are replaced.
    depends_on:
      node1: {condition: service_healthy, restart: true}
      node2: {condition: service_healthy, restart: true}
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/healthz"]
      interval: 10s
      timeout: 6s

  # Their health check, /readyz, is in the Dockerfile.
  node1: *node
  node2: *node

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    command:
      - redis-server
      - --appendonly
      - "yes"
      - --appendfsync
      - always
      - --save
      - ""
      - --maxmemory-policy
      - noeviction
      - --stream-node-max-bytes
      - "1024"
    volumes:
      - games:/data
    networks: [storage]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s
      timeout: 3s
      start_period: 5m

  archive:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: napoleon
      POSTGRES_PASSWORD: ${NAPOLEON_ARCHIVE_PASSWORD:-napoleon}
    volumes:
      - archive:/var/lib/postgresql/data
    networks: [storage]
    healthcheck:
      # Over TCP, because the server that first sets up the database listens only on a socket.
      test: [CMD, pg_isready, -q, -h, 127.0.0.1, -U, napoleon]
      interval: 5s
      timeout: 3s
      start_period: 5m

networks:
  outside:
  nodes:
    internal: true
  storage:
    internal: true

volumes:
  games:
  archive:

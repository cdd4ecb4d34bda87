# Three nodes behind nginx, with PostgreSQL, NATS, Prometheus and Grafana. See docs/operating.md.
x-node: &node
  build:
    context: ../..
    dockerfile: deploy/Dockerfile
  environment:
    - TICTACTOE_DB=postgres://tictactoe:${POSTGRES_PASSWORD:?choose a password for PostgreSQL}@postgres/tictactoe?sslmode=disable
    - TICTACTOE_NATS=nats://tictactoe:${NATS_PASSWORD:?choose a password for NATS}@nats:4222
    - TICTACTOE_METRICS_ADDR=:8081
    - TICTACTOE_TRUSTED_PROXY=172.29.80.10
    - TICTACTOE_PUBLIC_URL
  depends_on:
    postgres: {condition: service_healthy}
    nats: {condition: service_healthy}
  read_only: true
  cap_drop: [ALL]
  restart: unless-stopped

services:
  proxy:
    image: nginx:1.28-alpine
    ports:
      - "8080:8080"
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
    networks: {default: {ipv4_address: 172.29.80.10}}
    restart: unless-stopped

  # The addresses are fixed, so that nginx finds a node that has been replaced.
  node1:
    <<: *node
    networks: {default: {ipv4_address: 172.29.80.11}}
  node2:
    <<: *node
    networks: {default: {ipv4_address: 172.29.80.12}}
  node3:
    <<: *node
    networks: {default: {ipv4_address: 172.29.80.13}}

  postgres:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: tictactoe
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - games:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which it opens only once the database is set up.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, tictactoe]
      interval: 2s
      retries: 30
    restart: unless-stopped

  nats:
    image: nats:2-alpine
    command: [--user, tictactoe, --pass, "${NATS_PASSWORD}", --http_port, "8222"]
    healthcheck:
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:8222/healthz"]
      interval: 2s
      retries: 30
    restart: unless-stopped

  prometheus:
    extends: {file: ../compose.yaml, service: prometheus}
    command: [--config.file=/etc/prometheus/cluster.yml, --storage.tsdb.path=/prometheus]

  grafana:
    extends: {file: ../compose.yaml, service: grafana}

networks:
  default:
    ipam:
      config:
        - {subnet: 172.29.80.0/24, ip_range: 172.29.80.128/25}

volumes:
  games:
  prometheus:
  grafana:

# The server, Prometheus and Grafana. See docs/dashboards.md.
services:
  tictactoe:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      - TICTACTOE_METRICS_ADDR=:8081
      - TICTACTOE_PUBLIC_URL
      - TICTACTOE_TRUSTED_PROXY
    ports:
      - "8080:8080"
      - "127.0.0.1:8081:8081"
    volumes:
      - games:/data
    read_only: true
    cap_drop: [ALL]
    restart: unless-stopped

  prometheus:
    image: prom/prometheus:v3.5.0
    ports:
      - "127.0.0.1:9090:9090"
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
    restart: unless-stopped

  grafana:
    image: grafana/grafana:12.1.0
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?choose a password for the admin of Grafana}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/server.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    ports:
      - "127.0.0.1:3000:3000"
    volumes:
      - ./grafana/provisioning/dashboards:/etc/grafana/provisioning/dashboards:ro
      - ./grafana/provisioning/datasources:/etc/grafana/provisioning/datasources:ro
      - ./grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    restart: unless-stopped

volumes:
  games:
  prometheus:
  grafana:

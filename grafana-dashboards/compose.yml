# docker compose -f grafana-dashboards/compose.yml up, then open http://127.0.0.1:3000
name: proofload
services:
  prometheus:
    image: prom/prometheus:v2.53.3
    ports: ["127.0.0.1:9090:9090"]
    extra_hosts: ["host.docker.internal:host-gateway"]
    volumes:
      - ./prometheus/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./prometheus/alerts.yml:/etc/prometheus/alerts.yml:ro
      - ./prometheus/targets.compose.yml:/etc/prometheus/targets.yml:ro
      - prometheus-data:/prometheus
  grafana:
    image: grafana/grafana:11.4.0
    ports: ["127.0.0.1:3000:3000"]
    environment:
      PROMETHEUS_URL: http://prometheus:9090
      DASHBOARDS_FOLDER: /etc/proofload
    volumes:
      - ./grafana.ini:/etc/grafana/grafana.ini:ro
      - ./provisioning:/etc/grafana/provisioning:ro
      - ./:/etc/proofload:ro
volumes:
  prometheus-data:

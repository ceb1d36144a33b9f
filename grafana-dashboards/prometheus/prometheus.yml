global:
  # A run waits 15 s for its last scrape, so keep this well below that.
  scrape_interval: 2s
  evaluation_interval: 10s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: proofload
    file_sd_configs:
      - files: [targets.yml]

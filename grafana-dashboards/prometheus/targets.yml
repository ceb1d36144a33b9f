# The run, or each engine. Prometheus notices changes to this file by itself.
- targets: ["127.0.0.1:9270"]
- targets: ["127.0.0.1:9100"]
  labels: {job: node}

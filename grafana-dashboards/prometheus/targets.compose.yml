# A run on the Docker host, which must have been given prometheus.ip.
- targets: ["host.docker.internal:9270"]

proofload: 1
name: My gRPC service

parameters:                  # -Jtarget=... overrides this; one with no value must be given
  target: localhost:50051

grpc:
  target: ${target}
  # schema: shop.proto       # without it, the server's reflection is asked

load:                        # -JthreadCount=100 and the like override these
  threadCount: 10            # users
  rampUpPeriod: 10           # seconds until all have started
  duration: 60               # seconds

limits:                      # the run fails if one is broken, and on any error unless a limit allows some
  - p95 < 200ms

steps:                       # each user repeats these; a failed step ends the loop
  - name: Health
    grpc-call: grpc.health.v1.Health/Check
    request: {service: ""}
    expect:
      json:
        $.status: SERVING
    # keep:                  # later steps can use ${status}
    #   status: $.status
  - think: 1s

proofload: 1
name: My broker

mqtt:                        # -JmqttUrl=... overrides this
  mqttUrl: tcp://localhost:1883
  # username: load           # give the password as PROOFLOAD_PASSWORD in the environment

mqtt-subscribers:            # they account for every message: lost, duplicated, reordered
  subscribers: 1
  filters: load/#
  qos: 1

load:                        # -JthreadCount=100 and the like override these
  threadCount: 10            # users
  rampUpPeriod: 10           # seconds until all have started
  duration: 60               # seconds

limits:                      # the run fails if one is broken, and on any error unless a limit allows some
  - mqtt.lost == 0

steps:                       # each user repeats these on a connection of its own
  - name: Publish
    mqtt-publish: load/{user}
    qos: 1
    payloadSize: 100         # bytes
  - think: 100ms

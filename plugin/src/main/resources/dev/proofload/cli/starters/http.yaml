proofload: 1
name: My API

parameters:                  # -Jurl=... overrides this; one with no value must be given
  url: http://localhost:8080

http:
  base: ${url}               # what a step's path is added to

load:                        # -JthreadCount=100 and the like override these
  threadCount: 10            # users
  rampUpPeriod: 10           # seconds until all have started
  duration: 60               # seconds

limits:                      # the run fails if one is broken, and on any error unless a limit allows some
  - p95 < 500ms
  - "Home: p99 < 1s"         # a limit on one step needs quotes

steps:                       # each user repeats these; a failed step ends the loop
  - name: Home
    get: /
    expect:
      status: 200
      # text: Welcome        # check the content too, since an error page can come with status 200
  - think: 1s

  # - name: Create an item
  #   post: /items
  #   json:
  #     title: Item ${__UUID()}
  #   expect:
  #     status: 201
  #     json:
  #       $.title: exists
  #   keep:                  # later steps can use ${id}
  #     id: $.id
  # - delete: /items/${id}

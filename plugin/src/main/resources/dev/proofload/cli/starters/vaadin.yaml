proofload: 1
name: My Vaadin app

vaadin:                      # -Jhost=... and the like override these
  host: localhost
  port: 8080
  # usersFile: users.csv     # username and password columns, one account for each user

load:                        # -JthreadCount=100 and the like override these
  threadCount: 10            # users
  rampUpPeriod: 10           # seconds until all have started
  duration: 60               # seconds

limits:                      # the run fails if one is broken, and on any error unless a limit allows some
  - p95 < 1s

steps:                       # "proofload inspect URL" prints a screen with its locators
  - open: ""                 # a route; this is the app's first page
  # - log-in:
  - think: 2s

  # - transaction: Save an item
  #   steps:
  #     - click: button "New"
  #     - type: Title
  #       value: Item ${__UUID()}
  #     - click: button "Save"
  #       then:              # a Vaadin app answers 200 even when it did nothing, so check the screen
  #         - expect-notification: saved

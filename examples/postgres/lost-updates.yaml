# Buyers read a stock and write it back less one. This loses updates at read committed, and passes with -Jisolation=serializable.
#   create table stock as select 1000 as n;  create table sales (sold timestamp default now());
#   proofload run lost-updates.yaml --lib postgresql.jar -JjdbcUrl='jdbc:postgresql://localhost/shop?user=load'
proofload: 1
parameters:
  jdbcUrl:
  isolation: read committed
  threadCount: 4
load: {threadCount: "${threadCount}", rampUpPeriod: 0, loops: 25}
elements:
  - element: JDBCDataSource
    gui: TestBeanGUI
    properties: {dataSource: shop, dbUrl: "${jdbcUrl}", driver: org.postgresql.Driver, username: "", password: "", poolMax: "0",
      autocommit: true, transactionIsolation: DEFAULT, timeout: "10000", trimInterval: "60000", connectionAge: "5000"}
invariants:
  - name: stock
    kind: counter
    keys: [bolts]
    read: {type: jdbc, url: "${jdbcUrl}", query: select n from stock}
steps:
  - name: Begin
    element: JDBCSampler
    gui: TestBeanGUI
    properties: {dataSource: shop, queryType: Update Statement, query: "begin isolation level ${isolation}"}
  - name: Read the stock
    element: JDBCSampler
    gui: TestBeanGUI
    properties: {dataSource: shop, queryType: Select Statement, query: select n from stock, variableNames: n}
  - name: Sell and commit
    element: JDBCSampler
    gui: TestBeanGUI
    properties: {dataSource: shop, queryType: Update Statement, query: "update stock set n = ${n_1} - 1; insert into sales default values; commit"}
    abortCodes: 40001
    effects:
      - {invariant: stock, add: -1}
    with:
      - name: Wait until every buyer has read
        element: SyncTimer
        gui: TestBeanGUI
        properties: {groupSize: "${threadCount}", timeoutInMs: "1000"}
  - if: ${writeOutcome} == refused
    steps:
      - name: Roll back
        element: JDBCSampler
        gui: TestBeanGUI
        properties: {dataSource: shop, queryType: Update Statement, query: rollback}

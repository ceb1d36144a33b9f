# Users write a memo on the primary and read it back from readUrl. A standby that lags by more than staleAfter fails this.
#   create table memos as select generate_series(1, 5) as id, 0::bigint as text, 0 as writes;
#   proofload run stale-reads.yaml --lib postgresql.jar -JwriteUrl='jdbc:postgresql://primary/shop?user=load' \
#       -JreadUrl='jdbc:postgresql://standby/shop?user=load'
proofload: 1
parameters:
  writeUrl:
  readUrl:
  staleAfter: 0ms
load: {threadCount: 4, rampUpPeriod: 0, loops: 25}
elements:
  - element: JDBCDataSource
    gui: TestBeanGUI
    properties: &pool {dataSource: writes, dbUrl: "${writeUrl}", driver: org.postgresql.Driver, username: "", password: "", poolMax: "0",
      autocommit: true, transactionIsolation: DEFAULT, timeout: "10000", trimInterval: "60000", connectionAge: "5000"}
  - element: JDBCDataSource
    gui: TestBeanGUI
    properties: {<<: *pool, dataSource: reads, dbUrl: "${readUrl}"}
invariants:
  - {name: memos, kind: register, staleAfter: "${staleAfter}"}
steps:
  - name: Write
    element: JDBCSampler
    gui: TestBeanGUI
    properties: {dataSource: writes, queryType: Update Statement, query: "update memos set text = ${writeValue}, writes = writes + 1 where id = ${id}"}
    random: {variables: id, among: 1..5}
    effects:
      - {invariant: memos, key: "${id}", write: "${writeValue}"}
  - name: Read
    element: JDBCSampler
    gui: TestBeanGUI
    properties: {dataSource: reads, queryType: Select Statement, query: "select text from memos where id = ${id}"}
    effects:
      - {invariant: memos, key: "${id}", read: column text}

format: 1
title: My count
summary: A stream aggregated into a table, one row for each key.
topology: MyCount.java
topics:
  events: {}
  totals: {value: long}
steps:
  - send: {topic: events, key: alice, value: tea}
  - send: {topic: events, key: bob, value: bread}
  - send: {topic: events, key: alice, value: jam}

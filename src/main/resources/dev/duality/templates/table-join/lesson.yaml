format: 1
title: My stream-table join
summary: Each record of a stream looks up its key in a table.
topology: MyTableJoin.java
topics:
  customers: {}
  orders: {}
  deliveries: {}
steps:
  - send: {topic: customers, key: alice, value: Oslo}
  - send: {topic: orders, key: alice, value: tea}
  - send: {topic: orders, key: bob, value: bread}

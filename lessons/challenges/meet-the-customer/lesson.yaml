format: 1
title: Meet the customer
summary: An order misses its customer's row. Is it the timestamps, or the order of arrival?
topology: Deliveries.java
topics:
  customers: {}
  orders: {}
  parcels: {}
view: flow
panels:
  - {topic: customers}
  - {store: homes}
  - {topic: orders}
  - {topic: parcels}
intro: Step to the end. Then click a record to edit its time, or to let it arrive earlier or later.
steps:
  - send: {topic: orders, key: alice, value: tea, at: 10s}
  - send: {topic: customers, key: alice, value: Oslo, at: 20s}
  - send: {topic: customers, key: alice, value: Rome, at: 30s}
try: Click a record, then edit its time or let it arrive earlier or later.
challenge:
  goal: Get alice's tea sent to Oslo.
  may-change: [times, order]
  judge:
    joined: [{topic: orders, key: alice, value: tea}, {topic: customers, key: alice, value: Oslo}]
    records: {parcels: [{key: alice, value: tea to Oslo}]}
  hints:
    - Only the order sets off this join, and it sees the table as it is at that moment.
    - Each record here is processed before the next arrives, so no timestamp can put one ahead of another.
  solution: >-
    Let the order arrive after Oslo and before Rome. A plain table has only its current row, so what counts is what has
    been processed when the order comes.

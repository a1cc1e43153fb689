format: 1
title: Break the parser
summary: The code checks its input with care. Find the record that stops it all the same.
topology: Quantities.java
topics:
  typed: {}
  orders: {}
view: flow
panels:
  - {topic: typed}
  - {topic: orders}
intro: Customers type quantities, and a filter lets only short numbers reach the parser. Its author thinks that it is safe.
steps:
  - send: {topic: typed, key: tea, value: 12}
    say: A number passes the filter and is parsed.
    expect: {orders: [{key: tea, value: 12 pcs}]}
  - send: {topic: typed, key: jam, value: a few}
    say: Words are filtered out before they can do harm. Now try a record of your own.
    expect: {orders: []}
try: Send a record that the filter does not expect.
challenge:
  goal: Find the input that stops this application with an exception.
  may-change: [records]
  judge: {failure: NullPointerException}
  hints:
    - The parser is well guarded. What guards the filter?
    - A table reads one special value as a delete. A stream hands it to your code.
  solution: >-
    Send a tombstone. A stream passes the null to the filter, which calls `matches` on it, and by default one exception
    stops the application. The filter should begin with `text != null`.

format: 1
title: One log, a stream and a table
summary: The same records are a list of events, or the latest value for each key. Each can be made from the other.
topology: Purchases.java
topics:
  purchases: {}
  changes: {}
panels:
  - {log: purchases}
  - {stream: purchases}
  - {table: purchases}
intro: >-
  A **topic** is a log of records, each a key and a value. Below it, the same log is read twice: as a **KStream** and as
  a **KTable**. Press **Next**, or the Right arrow, to send the first record.
steps:
  - send: {topic: purchases, key: alice, value: tea}
    say: The stream takes the record as a fact, "alice bought tea". The table takes it as alice's current value.
    light: [{stream: purchases, key: alice, note: an event}, {table: purchases, key: alice, note: a row}]
    expect: {changes: [{key: alice, value: tea}]}
  - send: {topic: purchases, key: bob, value: bread}
    say: While every key is new, the two readings agree. To a table, a new key is an **insert**.
    expect: {changes: [{key: bob, value: bread}]}
  - send: {topic: purchases, key: alice, value: jam}
    ask:
      question: Next, alice buys jam. How many rows will the table have?
      choices:
        - {text: "2", why: A key has one row. Writing to a key that has one replaces its value.}
        - {text: "3", why: That is the stream's count. A table never holds a key twice.}
        - {text: "1", why: "A write touches only its own key, so bob's row stays."}
      answer: 1
    say: Here they part. The stream adds an event; the table overwrites. Insert if new, update if not, is an **upsert**.
    light: [{stream: purchases, key: alice, note: a second event}, {table: purchases, key: alice, note: still one row}]
    expect: {changes: [{key: alice, value: jam}]}
    expect-rows: {last-bought: [{key: alice, value: jam}, {key: bob, value: bread}]}
  - send: {topic: purchases, key: bob, value: milk}
    panels: [{log: purchases}, {stream: purchases}, {table: purchases}, {changes: purchases}]
    say: A table can also report what happens to it. That list is its **changelog**, and it is a stream.
    light: {changes: purchases}
    expect: {changes: [{key: bob, value: milk}]}
    expect-rows: {last-bought: [{key: alice, value: jam}, {key: bob, value: milk}]}
  - send: {topic: purchases, key: alice, value: jam}
    ask:
      question: Alice buys jam again, so her row will not change. What does the table's changelog get?
      choices:
        - {text: Nothing, why: "Kafka does not ask whether the value is new. This table passes every write on."}
        - {text: An update to jam, why: "This table reports every write, changed or not."}
        - {text: A delete and an insert, why: An upsert is one record. It needs no delete before it.}
      answer: 2
    say: A changelog is a list of **writes**, and not of differences.
    light: {changes: purchases, key: alice, value: jam, note: again}
    expect: {changes: [{key: alice, value: jam}]}
  - send: {topic: purchases, key: chen, value: rice}
    say: The stream grows with every record. The table grows only with every new key.
    expect: {changes: [{key: chen, value: rice}]}
  - send: {topic: purchases, key: bob, value: null}
    ask:
      question: The next record has the key bob and a null value. What happens?
      choices:
        - {text: Both lose bob, why: A stream never takes anything back. Bob's purchases did happen.}
        - {text: Only the table loses bob, why: "To a table null means delete. To a stream it is one more record."}
        - {text: Bob's row becomes null, why: A table cannot hold null. The row itself goes.}
      answer: 2
    say: A null value is a **tombstone**. It deletes the row, and the changelog says so too, so its readers can follow.
    light: {table: purchases, key: bob, note: deleted}
    expect: {changes: [{key: bob, value: null}]}
    expect-rows: {last-bought: [{key: alice, value: jam}, {key: chen, value: rice}]}
  - say: >-
      Read the two lit lists line by line: the same records, in the same order. They made the table, and the table's
      changelog is those records again.
    light: [{stream: purchases}, {changes: purchases}]
  - view: state
    panels: [{store: last-bought}, {log: duality-last-bought-changelog}]
    say: >-
      Why keep a changelog? This is one **instance** of your application, which keeps the table in a **store**, here in
      memory. The changelog, below it, is safe in Kafka.
    light:
      - {store: last-bought, note: the same table}
      - {topic: duality-last-bought-changelog, note: the same changelog}
  - restart: {instance: 1, disk: lost}
    ask:
      question: >-
        The application restarts, and its table is wiped. It replays the changelog, which has bob's bread and milk too.
        Is bob back afterwards?
      choices:
        - {text: "Yes, with milk", why: "He is back for a moment, but his tombstone is replayed too."}
        - {text: "No, only alice and chen", why: "He comes back with the replay, and his tombstone deletes him again."}
        - {text: "No, the table stays empty", why: The changelog has the writes that made the table.}
      answer: 2
    say: Stream to table, table to changelog, and changelog to the same table again. That is the **duality**.
    light: {store: last-bought, note: rebuilt from the changelog}
    expect: {changes: []}
    expect-rows: {last-bought: [{key: alice, value: jam}, {key: chen, value: rice}]}
try:
  do: "Bring bob back: type `bob` and any value below, and press Enter. Is it an insert or an update?"
  until: [{store: last-bought, key: bob}]
  then: An insert. His tombstone had removed the row, so to the table he is new.
rule: A stream is every event. A table is the latest value for each key. Each can be made from the other.

format: 1
title: How keys leave a compacted log
summary: A tombstone stays only for a while, and a slow reader can miss it. Keys that nobody deletes need retention.
topology: Carts.java
topics:
  carts:
    config:
      cleanup.policy: compact,delete
      delete.retention.ms: 3600000 # 1 hour
      retention.ms: 86400000 # 1 day
  changes: {}
view: state
panels:
  - {log: carts}
  - {store: carts}
intro: >-
  Compaction keeps the latest record of each key. But every shopping cart has a new key, so how does this topic ever
  stop growing?
steps:
  - send: {topic: carts, key: cart-1, value: tea, at: 2026-03-02 10:00}
    say: A cart is opened. Its key will be used for a short while, and then never again.
    expect: {changes: [{key: cart-1, value: tea}]}
  - send: {topic: carts, key: cart-2, value: jam, at: 2026-03-02 10:01}
    say: This cart will be abandoned. Nobody will ever send its tombstone.
    expect: {changes: [{key: cart-2, value: jam}]}
  - pause: all
    say: >-
      Our application has read both carts, and now falls behind: it reads nothing for a few hours.
  - send: {topic: carts, key: cart-1, value: null, at: 2026-03-02 10:05}
    say: >-
      The first cart is checked out. The log gets longer, since a delete is a record too, and the application has not
      read it yet.
    light: {topic: carts, value: null}
    expect: {changes: []}
  - roll: carts
    say: The segment is closed, so the cleaner may work on it.
  - compact: carts
    ask:
      question: The cleaner runs. What is left of cart-1 in the log?
      choices:
        - {text: Nothing, why: "Our application, which has the tea, would then never learn of the delete."}
        - {text: Only the tombstone, why: "The tea is stale, but readers that are behind still need the delete."}
        - {text: The value and the tombstone, why: "The tombstone replaces the value, as any later record would."}
      answer: 2
    say: >-
      The tombstone gets a **delete horizon**, `delete.retention.ms` from now. Only after that may the cleaner remove
      it.
    light: {topic: carts, value: null}
  - wait: 2h
    say: Two hours pass, and so does the horizon.
    light: {topic: carts, value: null}
  - compact: carts
    say: The next pass removes the tombstone. That is how a key leaves a compacted log for good.
    light: {topic: carts, key: cart-1}
  - resume: all
    ask:
      question: The application reads on. What happens to its row for cart-1?
      choices:
        - {text: It is deleted, why: "Only a tombstone deletes a row, and there is none left to read."}
        - {text: It stays, why: A gap in the log tells a reader nothing.}
        - {text: Kafka raises an error, why: Gaps are normal in a compacted log.}
      answer: 2
    say: >-
      It has missed the delete, and keeps that cart until the application is reset. So set `delete.retention.ms` longer than
      any reader may lag.
    light: [{topic: carts, value: null, note: never read}, {store: carts, key: cart-1, note: should be gone}]
    expect: {changes: []}
    expect-rows: {carts: [{key: cart-1, value: tea}, {key: cart-2, value: jam}]}
  - send: {topic: carts, key: cart-3, value: rice, at: 2026-03-03 14:00}
    say: >-
      A day later, cart-2 is still there, since nobody deletes it. That is why this topic has `compact,delete`: it also
      deletes segments that are older than `retention.ms`.
    light: {topic: carts, key: cart-2, note: over a day old}
    expect: {changes: [{key: cart-3, value: rice}]}
  - compact: carts
    say: >-
      Retention takes the whole segment, even the latest record of a key. It writes no tombstone, so again the running
      table hears nothing.
    light: {store: carts, key: cart-2, note: no longer in the log}
    expect: {changes: []}
  - reset: all
    say: >-
      A table rebuilt from the log is rid of cart-1, but has lost cart-2, which nobody deleted. Use retention only for
      keys that you can afford to forget.
    light: [{store: carts, key: cart-1, note: rightly gone}, {store: carts, key: cart-2, note: lost without a tombstone}]
    expect: {changes: [{key: cart-3, value: rice}]}
    expect-rows: {carts: [{key: cart-3, value: rice}]}
try:
  do: Make `cart-3` leave the log too. Send it a tombstone, then roll and compact. What else must happen?
  until: [{topic: carts, key: cart-3, count: 0}]
  then: Time had to pass the delete horizon, and then the cleaner had to run again.
rule: >-
  Compaction keeps a key's final tombstone for at least `delete.retention.ms`, and a slower reader may miss it. Retention
  removes old keys without telling any table.

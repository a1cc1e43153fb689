format: 1
title: The four rules of a changelog
summary: Any topic can be read as a table, but the table is right only if the producer keeps four rules.
topology: Balances.java
topics:
  balances: {}
  changes: {}
panels: [{log: balances}, {store: accounts}]
intro: >-
  A bank publishes account balances, and we read them as a table. That works only if the producer keeps four rules, and
  this one is careless.
steps:
  - send: {topic: balances, key: alice, value: 100, at: 10:00}
    say: "A good changelog record: the key says whose row it is, and the value is all of that row."
    expect: {changes: [{key: alice, value: 100}]}
  - send: {topic: balances, key: pay-17, value: alice 70, at: 10:05}
    say: >-
      **Rule 1: the key is the row's identity.** Alice now has 70, but the update is keyed by its payment. It makes a row
      of its own, and misses hers.
    light:
      - {store: accounts, key: alice, note: should be 70}
      - {store: accounts, key: pay-17, note: "1. wrong key: this is no account"}
    expect: {changes: [{key: pay-17, value: alice 70}]}
    expect-rows: {accounts: [{key: alice, value: 100}, {key: pay-17, value: alice 70}]}
  - send: {topic: balances, key: alice, value: 70, at: 10:05}
    say: Sent again under her own key, the same update replaces her balance. The stray row stays.
    light: {store: accounts, key: pay-17, note: "1. wrong key: this is no account"}
    expect: {changes: [{key: alice, value: 70}]}
    expect-rows: {accounts: [{key: alice, value: 70}, {key: pay-17, value: alice 70}]}
  - send: {topic: balances, key: alice, value: 90, at: 10:02}
    ask:
      question: Alice has 70, stamped 10:05. A delayed record, 90, stamped 10:02, arrives now. What will her row hold?
      choices:
        - {text: "70", why: The newest timestamp does not win. A plain table applies records in the order of the log.}
        - {text: "90", why: "The record with the latest offset wins, whatever its timestamp."}
      answer: 2
    say: >-
      **Rule 2: write a key's updates in order.** Here an older balance overwrites a newer one.
    light:
      - {store: accounts, key: pay-17, note: "1. wrong key: this is no account"}
      - {store: accounts, key: alice, note: "2. out of order: should be 70"}
    expect: {changes: [{key: alice, value: 90, at: 10:02}]}
    expect-rows: {accounts: [{key: alice, value: 90}, {key: pay-17, value: alice 70}]}
  - send: {topic: balances, key: bob, value: 50, at: 10:01}
    say: Order matters only within a key. Bob's record is older still, and harms nobody.
    light:
      - {store: accounts, key: pay-17, note: "1. wrong key: this is no account"}
      - {store: accounts, key: alice, note: "2. out of order: should be 70"}
      - {topic: balances, key: bob, note: "older, but another key"}
    expect: {changes: [{key: bob, value: 50}]}
  - send: {topic: balances, key: bob, value: +25, at: 10:10}
    ask:
      question: Bob has 50 and pays in 25. The producer sends "+25". What does his row hold?
      choices:
        - {text: +25, why: An upsert replaces the value. The 50 is gone.}
        - {text: "75", why: "A table does no arithmetic. To add up differences, read a stream and aggregate it."}
        - {text: "50", why: "Kafka does not know what a balance looks like, so it refuses nothing."}
      answer: 1
    say: "**Rule 3: an update carries the whole value.** A table that is given a difference loses what it had."
    light:
      - {store: accounts, key: pay-17, note: "1. wrong key: this is no account"}
      - {store: accounts, key: alice, note: "2. out of order: should be 70"}
      - {store: accounts, key: bob, note: "3. a difference: should be 75"}
    expect: {changes: [{key: bob, value: +25}]}
    expect-rows: {accounts: [{key: alice, value: 90}, {key: bob, value: +25}, {key: pay-17, value: alice 70}]}
  - send: {topic: balances, key: chen, value: 30, at: 10:12}
    say: Chen opens an account, by the rules.
    light:
      - {store: accounts, key: pay-17, note: "1. wrong key: this is no account"}
      - {store: accounts, key: alice, note: "2. out of order: should be 70"}
      - {store: accounts, key: bob, note: "3. a difference: should be 75"}
    expect: {changes: [{key: chen, value: 30}]}
  - send: {topic: balances, key: chen, value: closed, at: 10:15}
    ask:
      question: Chen closes the account, and the producer sends "closed". What happens to the row?
      choices:
        - {text: It is deleted, why: "The word means something to the bank, but to a table it is one more value."}
        - {text: It stays, why: "The row is updated, not removed."}
      answer: 2
    say: "**Rule 4: null deletes, and nothing else does.** Every row is wrong now, and Kafka has raised no error."
    light:
      - {store: accounts, key: pay-17, note: "1. wrong key: this is no account"}
      - {store: accounts, key: alice, note: "2. out of order: should be 70"}
      - {store: accounts, key: bob, note: "3. a difference: should be 75"}
      - {store: accounts, key: chen, note: "4. not null: should be gone"}
    expect: {changes: [{key: chen, value: closed}]}
    expect-rows:
      accounts: [{key: alice, value: 90}, {key: bob, value: +25}, {key: chen, value: closed}, {key: pay-17, value: alice 70}]
try:
  do: "Repair the table with four records: `alice` should have 70 and `bob` 75, and `chen` and `pay-17` should be gone."
  until:
    - {store: accounts, key: alice, value: 70}
    - {store: accounts, key: bob, value: 75}
    - {store: accounts, count: 2}
  then: Two whole values and two tombstones. Keeping the rules is the producer's job, and so is the repair.
rule: Key by the row's identity, write in order, send whole values, and delete with null.

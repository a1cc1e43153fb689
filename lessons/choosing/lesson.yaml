format: 1
title: KStream, KTable or GlobalKTable?
summary: Clicks, balances and currency rates, each read the wrong way and the right way.
topology: Choices.java
params: {clicks: KTABLE, balances: KSTREAM, rates: KTABLE}
topics:
  clicks: {}
  balances: {}
  rates: {}
  payments: {partitions: 2}
  paid: {}
view: flow
variants:
  - {name: Wrong choices, params: {clicks: KTABLE, balances: KSTREAM, rates: KTABLE}}
  - {name: Right choices, params: {clicks: KSTREAM, balances: KTABLE, rates: GLOBAL}}
panels: [{log: clicks}, {store: visits}]
instances: 2
intro: >-
  `clicks`, `balances` and `rates` can each be read as a KStream, a KTable or a GlobalKTable. Somebody has chosen for
  this application. Choose for yourself, and then see what their choice does.
steps:
  - send: {topic: clicks, key: alice, value: /home}
    ask:
      question: >-
        `clicks` has a record for each page that a user opens. `visits` should list all of a user's pages. How should
        `clicks` be read?
      choices:
        - {text: As a KStream, why: Each click adds to the ones before it.}
        - {text: As a KTable, why: A table takes each click as a correction of the last.}
        - {text: As a GlobalKTable, why: "That is a table too, and keeps only the last click."}
      answer: 1
    say: This application wrongly reads it as a KTable. With one record for a key, nothing looks wrong yet.
    expect-rows: {visits: [{key: alice, value: /home}]}
  - send: {topic: clicks, key: alice, value: /tea}
    compare: Right choices
    say: The second click shows it. The table has lost `/home`, and the stream, with a `reduce`, has both pages.
    light:
      - {store: visits, key: alice, note: "KTable: /home is lost"}
      - {store: visits, key: alice, note: "KStream: both", compared: true}
    expect-rows: {visits: [{key: alice, value: /tea}]}
  - send: {topic: balances, key: alice, value: 100}
    panels: [{log: balances}, {store: money}]
    compare: none
    ask:
      question: >-
        After every payment, the bank writes the account's new total to `balances`. `money` should have what each user
        owns. There are millions of accounts. How should `balances` be read?
      choices:
        - {text: As a KStream, why: Totals are not to be added up.}
        - {text: As a KTable, why: Each total replaces the one before.}
        - {text: As a GlobalKTable, why: "It would work, but every instance would hold every account."}
      answer: 2
    say: This application wrongly reads it as a KStream, and adds the records up.
    expect-rows: {money: [{key: alice, value: 100}]}
  - send: {topic: balances, key: alice, value: 70}
    compare: Right choices
    say: Alice spends 30, and the bank writes 70. In the first run, spending has made her richer.
    light:
      - {store: money, key: alice, note: "KStream: added"}
      - {store: money, key: alice, note: "KTable: replaced", compared: true}
    expect-rows: {money: [{key: alice, value: 170}]}
  - send: {topic: rates, key: USD, value: 0.9}
    view: state
    panels: [{log: rates}, {log: payments}, {store: rates}, {log: paid}]
    compare: none
    ask:
      question: >-
        `rates` has a few currencies, in one partition. Payments are many, in two partitions, and each looks up its
        rate. How should `rates` be read?
      choices:
        - {text: As a KStream, why: A stream has no current row to look up.}
        - {text: As a KTable, why: Its one partition would reach only one of the two tasks.}
        - {text: As a GlobalKTable, why: "It is small, and then needs no co-partitioning."}
      answer: 3
    say: This application wrongly reads it as a KTable, so the rate reaches only the task of partition 0, on instance 1.
    light: {store: rates, key: USD}
    expect: {paid: []}
  - send: {topic: rates, key: GBP, value: 1.2}
    compare: Right choices
    say: As a GlobalKTable, in the second run, every instance has every rate.
    light: [{store: rates, key: GBP, note: only here}, {store: rates, key: GBP, compared: true}]
    expect: {paid: []}
  - send: {topic: payments, key: USD, value: 50}
    say: Dollars hash to partition 0 and find their rate in both runs. A quick test would stop here.
    light: [{topic: paid, key: USD}, {topic: paid, key: USD, compared: true}]
    expect: {paid: [{key: USD, value: 50 at 0.9}]}
  - send: {topic: payments, key: GBP, value: 20, partition: 1}
    say: >-
      Pounds go to partition 1. In the first run that task has no rates, and the payment is lost with no error, as in
      the lesson on co-partitioning.
    light: [{topic: payments, key: GBP, note: lost}, {topic: paid, key: GBP, note: paid, compared: true}]
    expect: {paid: []}
  - say: >-
      So ask of any topic: does a record add to the last one of its key, or replace it? If it replaces, is the table
      small enough to copy to every instance?
    light: [{store: rates, key: GBP, note: on one instance}, {store: rates, key: GBP, note: on every instance, compared: true}]
try:
  do: Put all three right yourself, with the controls under the picture.
  until: [{store: visits, value: /home /tea}, {store: money, value: 70}, {topic: paid, key: GBP}]
  then: Both pages, the right balance, and both payments.
rule: Records that add up are a KStream. Records that replace are a KTable. A small table can be global, and then needs no co-partitioning.

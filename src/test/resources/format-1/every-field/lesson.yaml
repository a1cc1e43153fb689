format: 1
title: "Every field: format 1"
summary: Saved once, and never edited, so that old files keep opening.
topology: Orders.java
params: {least: 1}
instances: 2
config: {commit.interval.ms: 100}
topics:
  orders: {value: json, partitions: 2, partitioner: crc32, config: {cleanup.policy: compact}}
  totals: {value: long}
view: partitions
panels:
  - {log: orders, title: Orders}
  - {store: counts}
variants:
  - {name: Stricter, params: {least: 2}, config: {commit.interval.ms: 200}, topics: {totals: {value: long, partitions: 2}}}
compare: Stricter
intro: Before the **first** step.
steps:
  - send: {topic: orders, key: "ann,NO", value: '{"tea":1.10}', at: 1m30s, partition: 1}
    ask:
      question: What is the count?
      choices:
        - {text: 1, why: It is the first.}
        - 2
      answer: 1
    say: One order.
    expect: {totals: [{key: "ann,NO", value: 1, at: 1m30s, partition: 0}]}
    expect-rows: {counts: [{key: "ann,NO", value: 1}]}
  - send: {topic: orders, key: "null", value: null}
    expect-dropped: [{key: "null"}]
    mine: true
  - wait: 30s
  - commit: all
  - roll: orders
  - compact: duality-counts-changelog
  - scale: 3
  - restart: {instance: 2, disk: lost}
  - pause: all
  - resume: all
  - reset: all
  - say: |-
      Two lines,
      and 日本語.
try: Send another order.
rule: A count is a table.

format: 1
title: Partitions, tasks and instances
summary: A key picks a partition, a partition has a task, and a task runs on an instance. A table is split the same way.
topology: Homes.java
instances: 2
topics:
  homes: {partitions: 3}
  changes: {partitions: 3}
view: dataflow
intro: >-
  A topic is really several logs, called **partitions**, and each has a lane here. Kafka Streams runs your operators
  once for each, as a **task**. It shares the three tasks among the running **instances** of your application, here two.
steps:
  - send: {topic: homes, key: alice, value: Oslo}
    say: The producer hashes the key to pick a partition. Alice hashes to 0, and only task `0_0` reads partition 0.
    light: {topic: homes, key: alice}
    expect: {changes: [{key: alice, value: Oslo, partition: 0}]}
  - send: {topic: homes, key: dana, value: Rome}
    say: >-
      Dana hashes to partition 1, which another task reads. Each task keeps its share of the table in a store of its own, and
      sees no other.
    light: {store: homes, key: dana}
    expect: {changes: [{key: dana, value: Rome, partition: 1}]}
  - send: {topic: homes, key: chen, value: Lima}
    say: These three stores together are the one table `homes`. No task, and no instance, holds all of it.
    light: {store: homes}
    expect: {changes: [{key: chen, value: Lima, partition: 2}]}
  - send: {topic: homes, key: bob, value: Paris}
    say: There are more keys than partitions, so keys share a partition and its task.
    light: {store: homes, key: bob}
    expect: {changes: [{key: bob, value: Paris, partition: 0}]}
  - send: {topic: homes, key: alice, value: Cairo}
    ask:
      question: Alice moves to Cairo. Partition 0 is already the fullest. Where does her record go?
      choices:
        - text: To an emptier partition
          why: A keyed record is not placed by load. If it were, her updates would be scattered.
        - {text: It depends on the value, why: Only the key's bytes are hashed.}
        - {text: To partition 0 again, why: "The same key gives the same hash, and so the same partition."}
      answer: 3
    say: A key takes the same road while the partition count stays the same. That is how the update finds its row.
    light: {store: homes, key: alice}
    expect: {changes: [{key: alice, value: Cairo, partition: 0}]}
    expect-rows:
      homes:
        - {key: alice, value: Cairo, partition: 0}
        - {key: bob, value: Paris, partition: 0}
        - {key: dana, value: Rome, partition: 1}
        - {key: chen, value: Lima, partition: 2}
  - scale: 3
    ask:
      question: A third instance starts. What will it hold?
      choices:
        - {text: A copy of every row, why: "A KTable is divided among instances, not copied to each."}
        - {text: "One task, with its rows", why: "Work moves a whole task at a time, and its rows are rebuilt there."}
        - text: Nothing until new keys come
          why: Keys belong to partitions, not to instances. It takes over a partition's task.
      answer: 2
    say: >-
      No key changes partition. The task that moved rebuilds its rows from its changelog, a topic in Kafka that any
      instance can read.
    light: {store: homes, key: chen, note: now on instance 3}
    expect: {changes: []}
    expect-rows:
      homes:
        - {key: alice, value: Cairo, partition: 0}
        - {key: bob, value: Paris, partition: 0}
        - {key: dana, value: Rome, partition: 1}
        - {key: chen, value: Lima, partition: 2}
  - send: {topic: homes, key: alice, value: Bern, partition: 1}
    ask:
      question: A careless producer writes alice to partition 1. How many rows will alice have?
      choices:
        - {text: "2", why: "Task 0_1 has never seen alice, so it inserts her. Task 0_0 keeps its row."}
        - {text: "1", why: A key is unique only within a task. Tasks do not consult each other.}
        - {text: "0", why: Nothing checks that a key is in the partition that its hash gives.}
      answer: 1
    say: >-
      Alice now lives in two cities, since "one row for each key" holds only within a task. Her change is hashed again
      on its way out, which takes it back to partition 0.
    light: {store: homes, key: alice, note: a second row}
    expect: {changes: [{key: alice, value: Bern}]}
    expect-rows:
      homes:
        - {key: alice, value: Cairo, partition: 0}
        - {key: bob, value: Paris, partition: 0}
        - {key: dana, value: Rome, partition: 1}
        - {key: alice, value: Bern, partition: 1}
        - {key: chen, value: Lima, partition: 2}
try:
  do: Press **Add instance**, above the picture. With three partitions, what is there for a fourth instance to do?
  until: [{instances: 4}]
  then: Nothing. A task is never split, so instances beyond the number of tasks stand idle.
rule: Key to partition, partition to task, task to instance. A table is split exactly like its topic.

format: 1
title: "Quiz: partitions and joins"
summary: Three questions on a topology that you have not seen, which fetches a library's books.
topology: Library.java
instances: 2
topics:
  books: {partitions: 2}
  loans: {partitions: 1}
  fetch: {}
view: dataflow
intro: >-
  A new topology. `books` says on which shelf each book stands, and has two partitions. `loans`, a stream, has one,
  and is keyed by reader. Each loan is joined to its book, to tell the staff what to `fetch`.
steps:
  - send: {topic: books, key: Walden, value: shelf 1}
    say: The table has its first row, in the task of the partition that Walden hashes to.
    expect: {fetch: []}
  - send: {topic: loans, key: bob, value: Walden}
    ask:
      question: >-
        Bob asks for Walden. `loans` has one partition, `books` has two, and Walden's row is in partition 1. Does his
        loan find the row?
      choices:
        - text: "Yes"
          why: "`map` changed the key, so Kafka repartitions the loans, into as many partitions as the table has."
        - text: "No, the application stops"
          why: The counts must agree for the topic that the join reads. That is the repartition topic.
        - {text: "No, it stays in partition 0", why: Its new key picks its partition in the repartition topic.}
      answer: 1
    say: Kafka makes that topic itself, so here there is no partition count for you to get wrong.
    light: {topic: duality-by-book-repartition, key: Walden, note: "2 partitions, like the table"}
    expect: {fetch: [{key: Walden, value: shelf 1 for bob}]}
  - send: {topic: books, key: Walden, value: shelf 7, partition: 1}
    ask:
      question: Walden moves to shelf 7, and bob has not been served yet. What does `fetch` get?
      choices:
        - {text: Shelf 7 for bob, why: "The join has not kept the loan, so it has nothing to join again."}
        - {text: Nothing, why: Only a loan triggers this join.}
        - {text: A tombstone for the old record, why: "`fetch` is a stream, and takes nothing back."}
      answer: 2
    say: The staff will look on the wrong shelf.
    light: [{store: books, key: Walden}, {topic: fetch, key: Walden, note: still shelf 1}]
    expect: {fetch: []}
  - send: {topic: loans, key: chen, value: Dune}
    ask:
      question: >-
        Chen asks for Dune, which has no row yet. It will get one a second later. What does `fetch` get for chen?
      choices:
        - {text: A record with no shelf, why: A `leftJoin` would send that.}
        - {text: "Its shelf, a second later", why: Only the table is stored. The loan has nowhere to wait.}
        - {text: "Nothing, ever", why: "The loan has one lookup, and the inner join drops a miss."}
      answer: 3
    say: The loan misses, and is dropped with no error.
    light: {dropped: join, key: Dune}
    expect: {fetch: []}
  - send: {topic: books, key: Dune, value: shelf 2}
    say: Dune has its row now, and the loan stays lost. If both sides were tables, either could come first.
    light: [{store: books, key: Dune}, {dropped: join, key: Dune}]
    expect: {fetch: []}
  - send: {topic: loans, key: ann, value: Walden}
    say: A new loan sees the table as it is now, so ann is sent to the right shelf.
    light: {topic: fetch, value: shelf 7 for ann}
    expect: {fetch: [{key: Walden, value: shelf 7 for ann}]}
try:
  do: Get Dune fetched for chen after all, by sending one record.
  until: [{topic: fetch, key: Dune, value: shelf 2 for chen}]
  then: The loan has to come after the row.
rule: Ask of a join whether equal keys reach the same task, which sides are stored, and which sides trigger it.

format: 1
title: A poison pill
summary: One record that cannot be read stops the application, and every restart, until a handler lets it pass.
topology: Payments.java
topics:
  euros: {value: long}
  cents: {value: long}
  dead-letters: {}
view: flow
panels: [{log: euros}, {topic: cents}]
intro: This application turns euros into cents. It reads each value as a Long, which is eight bytes.
steps:
  - send: {topic: euros, key: ann, value: 3}
    say: A good record goes through.
    expect: {cents: [{key: ann, value: 300}]}
  - commit: all
    say: A commit puts the blue line, where a restart begins, after ann's record.
    light: {topic: euros, key: ann}
  - send: {topic: euros, key: bob, hex: "74776f"}
    ask:
      question: Some producer writes the text "two", which is three bytes. What does the application do?
      choices:
        - {text: It skips the record, why: It skips only if you configure a handler to continue.}
        - {text: It stops, why: The default handler for a record that cannot be read is to fail.}
      answer: 2
    say: The broker takes any bytes. The deserializer throws, and by default that stops the application.
    light: {topic: euros, key: bob, note: the text "two"}
    expect-failure: LongDeserializer
  - send: {topic: euros, key: chen, value: 5}
    say: Chen's record is good, but the application has stopped.
    light: {topic: euros, key: chen}
    expect: {cents: []}
  - restart: {instance: 1}
    ask:
      question: Someone restarts the application. What happens?
      choices:
        - {text: It goes on with Chen, why: Nothing has moved the committed offset past the bad record.}
        - {text: It stops again, why: It starts at the committed offset and meets the same bytes.}
      answer: 2
    say: No number of restarts will help. Such a record is called a **poison pill**.
    light: {topic: euros, key: bob, note: the restart began here}
    expect-failure: LongDeserializer
  - deploy:
      config:
        deserialization.exception.handler: org.apache.kafka.streams.errors.LogAndContinueExceptionHandler
        errors.dead.letter.queue.topic.name: dead-letters
    panels: [{log: euros}, {topic: cents}, {topic: dead-letters}]
    say: >-
      The cure is two settings, shown above the picture: a handler that goes on, and a **dead-letter topic** for the
      bytes that it skips. Click the dead letter: its headers say what was thrown.
    light: [{topic: dead-letters, key: bob, note: "the same bytes, read as text"}, {topic: cents, key: chen}]
    expect: {cents: [{key: chen, value: 500}], dead-letters: [{key: bob, value: two}]}
  - commit: all
    say: At last the blue line moves past the bad record, and no restart will meet it again.
    light: {topic: euros, key: bob, note: skipped}
try:
  do: Send another bad record to `euros`, with the key `dana` and the value `hex 3432`. Does the application stop?
  until: [{topic: dead-letters, key: dana}]
  then: No. The text "42" is a dead letter too.
rule: A restart does not get past a record that cannot be read. Choose an exception handler before you need one.

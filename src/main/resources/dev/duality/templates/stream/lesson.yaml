format: 1
title: My stream
summary: One topic in and one out, with no state. A place to paste your own code.
topology: MyStream.java
topics:
  input: {}
  output: {}
steps:
  - send: {topic: input, key: alice, value: tea}
  - send: {topic: input, key: bob, value: bread}

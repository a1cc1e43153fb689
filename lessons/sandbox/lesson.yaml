format: 1
title: Sandbox
summary: No script. Type records, and see one topic read as a stream and as a table.
topology: Sandbox.java
topics:
  records: {}
  changes: {}
panels:
  - {log: records}
  - {stream: records}
  - {table: records}
  - {changes: records}
intro: >-
  No script here: the records are yours. Send one, and then click it to see what it caused. **Edit code** changes the
  topology, and **Import** reads records from a file.
steps: []
try:
  do: Type a key and a value below, and press **Enter**. Send one key twice, then send it a **tombstone**.
  until: [{topic: records, at-least: 3}, {topic: records, value: null}]
  then: >-
    The stream has them all, and the table has forgotten that key. **File ▸ New lesson** does the same with code of your
    own.

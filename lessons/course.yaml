# The bundled lessons, by part, in teaching order.
Streams and tables:
  - stream-and-table
  - tombstones
  - there-and-back
  - derived-tables
  - changelog-rules
  - version-list
  - version-list-avro
Partitions and joins:
  - partitions-and-tasks
  - repartitioning
  - stream-table-join
  - co-partitioning
  - global-table
  - table-table-join
  - foreign-key-join
The log and the state:
  - compaction
  - tombstone-retention
  - compacted-as-stream
  - restore
  - record-cache
  - store-names
Time:
  - join-windows
  - late-records
  - left-and-outer
  - windows
  - suppress
  - versioned-tables
To finish:
  - choosing
  - sandbox

# The bundled lessons, by part, in teaching order.
Streams and tables:
  - stream-and-table
To finish:
  - sandbox

commander: sultan
turn: 8
orders:
  Royal Column: march to Bir Hamat via Mbale
  Camel Corps: join Royal Column

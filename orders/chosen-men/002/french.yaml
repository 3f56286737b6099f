orders:
  All: hold

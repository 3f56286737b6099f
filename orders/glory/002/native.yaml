orders:
  Zaman: lead

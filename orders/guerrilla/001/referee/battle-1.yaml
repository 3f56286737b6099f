holds: french
losses:
  I Corps:
    24e Ligne: 10%
  Lerma Militia: 0

holds: french
losses:
  II Corps:
    17e Léger: 20%
    47e Ligne: 160
  Soria Division:
    Numantinos: 30%
  Soria Militia: 20%
routed: [Soria Division]

place: sector 6 (Sarai Ford)
time: Week 2
forces: [Mission, Warband]
holds: draw
losses:
  Mission: {killed: 3, seriously wounded: 2, lightly wounded: 4}
  Warband: {killed: 14, seriously wounded: 5, lightly wounded: 9}
wagons: {captured: 2}
citations: [Cpl Jones, Sgt Miller]
warriors cited: 1
fates:
  Lt Harcourt: lightly wounded
  Zaman: killed

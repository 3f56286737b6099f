orders:
  Mission: Lt Pemberton, all available and the gun
  Sgt Miller: rest, medal
  Cpl Jones: promote

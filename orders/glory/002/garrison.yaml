orders:
  Mission: Lt Harcourt, Sgt Miller, Cpl Jones, 20 men and the guides

orders:
  Mission: Lt Harcourt, Sgt Miller, Cpl Jones, 18 men and the guides

# The sectors and names that Glory uses where a scenario gives none.

sectors:
  - {name: Kotal Pass, maps: [mountain, rough, hill]}
  - {name: High Pasture, maps: [hill, open, village]}
  - {name: Cedar Ridge, maps: [trees, hill, rough, village]}
  - {name: Black Rocks, maps: [rough, hill]}
  - {name: Talbot Plain, maps: [open, farm, village]}
  - {name: Sarai Ford, maps: [farm, ford, village]}
  - {name: Salt Flats, maps: [desert, open, creek]}
  - {name: Admar Road, maps: [open, farm, village, hill]}
  - {name: Reed Marsh, maps: [swamp, river, trees]}

# Surnames are dealt out from the captain down.
surnames: [
  Ashworth, Harcourt, Pemberton, Brannigan, Stroud, Miller, Archer, Doyle, Fraser, Gibbs,
  Hobson, Keane, Lomax, Rourke, Jones, Abbott, Barlow, Cobb, Dawson, Ellis,
  Finch, Garvey, Hale, Ingram, Adams, Allen, Atkins, Bailey, Baker, Barnes,
  Bates, Bennett, Bishop, Blake, Booth, Bowen, Boyle, Brady, Briggs, Brooks,
  Burke, Byrne, Carter, Chapman, Clarke, Collins, Cooper, Cox, Craig, Cullen,
  Davies, Dixon, Duffy, Dunn, Edwards, Evans, Farrell, Fisher, Fletcher, Flynn,
  Foster, Fox, Gordon, Graham, Grant, Gray, Griffiths, Harris, Hayes, Hewitt,
  Higgins, Holmes, Hughes, Jackson, Jenkins, Kelly, Kemp, Knight, Lawson, Lewis,
  Lloyd, Lynch, Mason, Moore, Morgan, Murphy, Nash, Nolan, Osborne, Owen,
  Palmer, Parker, Payne, Pearce, Porter, Quinn, Reid, Riley, Roberts, Russell,
  Tibbs, Saunders, Shaw, Simmons, Mackenzie, Spencer, Stone, Thorne, Sullivan, Taylor,
  Tucker, Turner, Vaughan, Walsh, Warren, Watts, Webb, Wheeler, Wilkins, Wright,
  Yates, Ainsley, Baxter, Bolton, Bryant, Cairns, Carroll, Conway, Dalton, Dodd,
  Draper, Eaton, Elliott, Fenwick, Forbes, Gale, Goodwin, Hardy, Hicks, Hogan,
  Irwin, Jarvis, Kerr, Kirby, Lambert, Lucas, Maguire, Munro, Newton, Norris,
  Oakes, Parry, Perkins, Pratt, Rees, Rowe, Savage, Sharpe, Slater, Sutton,
  Todd, Underwood, Vickers, Wade, Weaver, Whelan, Willis, Wyatt, Aldridge, Bright,
  Chandler, Dempsey, Emery, Frost, Gilbert, Hammond, Jessop, Kendall, Lister, Maddox,
  Noble, Ogden, Pike, Radcliffe, Sinclair, Tanner, Upton, Varley, Whitaker, Yardley,
  Acton, Appleby, Banks, Beckett, Birch, Bradley, Buckley, Burton, Cassidy, Chalmers,
  Coleman, Connolly, Crane, Cross, Daly, Denton, Douglas, Driscoll, Duncan, Egan,
  Fairley, Farley, Fleming, Gardner, Gibson, Glover, Gough, Hancock, Harper, Hartley,
  Hawkins, Healy, Hodge, Hopkins, Howell, Hudson, Jennings, Joyce, Kearney, Kirk,
  Lamb, Leach, Lowe, Mallory, Manning, Marlow, Mercer, Moran, Morley, Naylor,
  Neale, Nixon, Norton, Parsons, Phelps, Potter, Powell, Preston, Ramsay, Regan,
  Rigby, Rowley, Ryder, Sayers, Sheehan, Skinner, Stokes, Talley, Tierney, Tomlin,
  Travers, Vincent, Wallace, Walton, Watkins, Weston, Wilder, Winslow, Woodley, Wren,
]

guides: [Sher Gul, Mir Baz]

native names: [
  Zaman, Daud, Akbar, Farid, Hamza, Jalal, Karim, Anwar, Bashir, Dilawar,
  Ghani, Habib, Idris, Latif, Mansur, Nadir, Qasim, Rashid, Salim, Tariq,
  Umar, Wali, Yusuf, Zafar, Adil, Babur, Faisal, Gulzar, Haidar, Ilyas,
  Jamil, Kamal, Mahmud, Nasir, Rahim, Sadiq, Tahir, Usman, Yaqub, Zubair,
  Amin, Bilal, Firoz, Harun, Ismail, Junaid, Khalid, Murad, Nawaz, Parvez,
  Rustam, Sabir, Timur, Wahid, Yunus, Zahir, Asad, Bahram, Fazal, Hakim,
  Iqbal, Jafar, Kabir, Majid, Nizam, Rafiq, Sohrab, Talib, Wasim, Zaid,
]

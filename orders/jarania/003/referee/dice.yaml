# The referee rolled these two at the club.
rebellion Shalkot: 3
rebellion Wadi Sahr: 12

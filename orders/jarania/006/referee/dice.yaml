rebel move Ndoboro: 6

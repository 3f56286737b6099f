rebellion Khassasin: 2
situation Khassasin: 7

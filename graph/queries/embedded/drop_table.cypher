DROP TABLE `<table>`

;;;; Boards for the checks of othello-eval, written by training/judgement/positions.py.
;;;; A pair is (max-player player-to-move better-squares worse-squares). With one board,
;;;; the worse is the same with its colours swapped.

(define finished-pairs
  '((x x "XXXXXXXX XXOOOOXX XOXOXOXX XXOXOXXX XXXXXOXX XXXXOXOX XXXXXOOX XXXXXXOX")
    (x o "XXXXXXXX XXOXXXXX XOXXXXXX XXOXXXOX XOOOOOOX XXXXXXOX XXXOOOXX XXXXXXXX")
    (o x "OOOOOOOO OXXXXXOO OOOXXOOO OOXXOOOO OOXOOXOO OOOXXOOO OOOOOOOO OOOOOOOO")
    (o o "OOOOOOOO OOOOXOOO OOOOOXOO OOOXXOOO OOXXOXOO OXOOXOXX OOXXOXXX OOOOOOOO")
    (x x "XXXXXXXX XXOOOXXO XXXXXXXX XXOXXXXX XOXXXXXX XXXOOOXX XXXXXXXX -XXXXXXX")
    (x o "XXXXXXXX XXOOOXXO XXXXXXXX XXOXXXXX XOXXXXXX XXXOOOXX XXXXXXXX -XXXXXXX")
    (o x "OOOOOOOO OOOOOOOO OOOOOOOO OOOOOOOO OOOOOOOO OOOOOOOO OOOOOOOO OOOOOO-O")
    (o o "OOOOOOOO OOOOOOOO OOOOOOOO OOOOOOOO OOOOOOOO OOOOOOOO OOOOOO-- OOOO----")))

(define lopsided-pairs
  '((x x "XXXXXX-- XXXXXO-- XXXXOOO- XXXOOOO- XOXXXXOX XOOOOOO- XXOOO--- X----O--")
    (x o "---X-O-- ---XO--- --OOXX-- --OXXX-- -OOXXXO- -OXXXXX- OOOOOXX- XXXXXXXX")
    (o x "OOOOOOO- XOOOOOOO -OOOO--- OOOOXO-- XXXXOXXX -X-X-OX- -XX---O- -X-----O")
    (o o "-------- -X----XX OOOOOXX- -OOOXOXO -OXXXXX- OOXXOOX- OOOXOOX- OOOOOOOO")
    (x x "---X-O-X --OXOXX- --OOXX-X -OOXOXXX OOOOXXXX -OOXXXXX -OOXOXXX --XXXXXX")
    (x o "----XXX- --OOX--- ---OX--- XOOOXOOX XOOOXXOX XOOOXXXX X-OOXXXX XXXXXXXX")
    (o x "OO-XXX-- OOXXXXXX OOOOOOX- OOOXXOX- OOOOXOXO -X-OOOO- ---XXOO- --XXX--O")
    (o o "OOOOOOOO OOOOOO-- OOOOOX-- OOOOOXX- OOOXXOXX OOXXX-O- OXX----- --X-----")
    (x x "XXXXXXXX -XXXXXXX --OOXXXX -OOOXXOX XOOOXO-X XO-XOO-- XOOOOO-- --------")
    (x o "XXXXXXXX XXOOXXXX XXXXOXX- XXOXXX-- XOOOXOO- X-OXOOO- -OOOO--- ---X----")
    (o x "OX---X-- OXXXXX-- OOOXXXX- -OOXXOO- -XOXXO-- --OOOOO- -XOOOOO- --XOOOOO")
    (o o "OOOOOX-- OOOOX--- OOOXOXXX OOXOO--- OXOOOX-- OOXOXXX- O--X--X- -----OOO")))

(define corner-pairs
  '((x x "XXXXOOOO XXXXXOOO XXOXXOOO XOXXOO-O XXXOX-O- XXOXX--- -OX----- O-X-----"
         "OXXXOOOO XXXXXOOO XXXXXOOO XOXXOO-O XXXOX-O- XXOXX--- -OX----- O-X-----")
    (x o "XXXXX--- XXOXX-O- XXOOXOOX XXXXXXOX -XOXOOO- XOXOOOOX -X-XX-O- --XO----"
         "OXXXX--- XXOXX-O- XXXOXOOX XXXXXXOX -XOXOOO- XOXOOOOX -X-XX-O- --XO----")
    (o x "OOOOOOOO OOXOOXOO OOOOOOXO -XOXXOXO XXXXXXOO OX-----O -------- --------"
         "XOOOOOOO OOXOOXOO OOOOOOXO -XOOXOXO XXXXXXOO OX-----O -------- --------")
    (o o "--OXOOOO --OXXXXO -OOXXXXO -OXXXOOO OXXXXOOO -OOOOO-- -OOO-O-- --------"
         "--OXOOOX --OXXXXO -OOXXXXO -OOXXOOO OXXXXOOO -OOOOO-- -OOO-O-- --------")
    (x x "-OXXXXXX OOXXXOXX -OXOXXOX XXOOOOOO -OXOOOO- OOOOOO-- -X----O- --------"
         "-OXXXXXO OOXXXOXX -OXOXXOX XXOOOOOO -OXXOOO- OOOOOO-- -X----O- --------")
    (x o "----X-OX --XXXOOX --XXOXOX --XXOOXX --OOXOXX --OOOXXO ---XXXX- --------"
         "----X-OO --XXXOOX --XXOXOX --XXOXXX --OOXOXX --OOOXXO ---XXXX- --------")
    (o x "O-OX---- OOXX--O- OOOXXO-- OXOXXXXX OXXOOO-- OXOOOO-- OOXXOX-- OOOOOX--"
         "O-OX---- OOXX--O- OOOXXO-- OXOXOXXX OXXOOO-- OXOOOO-- OOXXOX-- XOOOOX--")
    (o o "OOOOOX-- OOOOXX-- OXOXOX-- OXXOOX-- OXOXXXX- OXOX-O-- OXX----- OX------"
         "OOOOOX-- OOOOXX-- OXOOOX-- OXXOOX-- OXOXXXX- OXOX-O-- OXX----- XX------")
    (x x "---XXXX- ---OOX-O --OOOOOO --OOOOXO -OOXOXXX -OXOXOX- OOOXOXX- XXXXXXXX"
         "---XXXX- ---OOX-O --OOOOOO --OOOXXO -OOXOXXX -OXOXOX- OOOXOXX- OXXXXXXX")
    (x o "XXXX-O-- --OXO--- XXXOOO-- OXXOOO-- -XXOXOO- -XXXXO-- OOOXXOOO OXXXXXXX"
         "XXXX-O-- --OXO--- XXXXOO-- OXXOOO-- -XXOXOO- -XXXXO-- OOOXXOOO OXXXXXXO")
    (o x "--OXO-XO ---XXXO- -OOXOOOO -XOXOOOO XXXOXXOO XXXXOXOO --XXXOOO -----XOO"
         "--OXO-XO ---XXXO- -OOXOOOO -XOXOOOO XXXOXOOO XXXXOXOO --XXXOOO -----XOX")
    (o o "-XXXXXXX ---OOOX- --XXXO-- --XXXOO- --OXXOO- --XXOOOO -XXXXOOO -----XOO"
         "-XXXXXXX ---OOOX- --XXXO-- --XXXOO- --OOXOO- --XXOOOO -XXXXOOO -----XOX")))

(define corners-over-pieces-pairs
  '((x x "---O---- --OOO--- --XXXOO- OXXOXXO- -XXOXOOO -XXOXOOO -XOOOO-- -----O--"
         "OXX---OO -X-XXOO- -XOOOOX- OOOOOXX- -OOOOX-- --XXXOX- ------O- ------XO")
    (x o "XXXXXOO- XXXXXXX- XXOOXX-- XXOOXO-- OOXOXO-- OOOOO-O- OOOO---O --OX----"
         "OOOOX-X- -OOOX-X- OOXXOOXX -OXXXXX- XOXOOOXX -XXOOOX- -OXXX--X O-------")
    (o x "---OOOOO O--OOOOX OXOOOO-- OXXOXOXX OOXXOXXX -OOOXXXX --OOXX-X -XXX----"
         "X-XXXXO- -XOOXOOX OOXXOOOO OOXXOO-- OXXOOO-- XXXOO--- XXOO---- XOOOOO--")
    (o o "O--O-X-- -O-OOX-- OXOOOXX- OXXOOXXX OXOXOXX- OXOOXXX- O--XXXX- O-X-----"
         "-------- OX-O---X OXOOOOX- OXOXXX-- OXOXXOOO OXXXXXO- -XOOOOX- XXOO---X")
    (x x "----X--X --OOXXXO ---OOXXO ---OXOXX --OOXOXX ---OXOX- ---OOO-- ---OOO--"
         "OX--XO-- -O-XXXXO -XOXOXOO -XOOXOOO -X-XOX-- -X---OX- -X----O- -------O")
    (x o "X-X--X-- -XXXXO-- OOXXXXX- OXOXOXX- XXXXXXXX O-OOOX-- -------- --------"
         "OX------ XXXX---- OXOXXXXX --XOXXX- --XXOX-- -XXXXOX- --XX-XOX -------O")
    (o x "-XXO-X-- -OOOOX-- XOOOOOOO XOXOXOX- XOOXOOXX --OOOO-X -OOOOO-- OOO-X---"
         "X--O---- X-OOO-O- XOOOOO-- OXOOOO-X -OOOOOO- OOOOOXOO -OOOXO-O XXXXXX--")
    (o o "OOOOOOOO -XOOOOXX -XXOXXO- -XOOOOOO XXXOXX-- O-XXXXXX -XXX---- ----X---"
         "-OOOO--- OOOO---- OOXOOOO- OXOXOOO- OXXXXXXX OXXXXXXX -X-O---X XXOO----")
    (x x "X-OOOOO- -XOXXO-- -OXXOOO- -OOXXOO- -OOXXOO- O-OOOOO- ---O-OXX -----O--"
         "OOOX-OOO XXX-X-O- OXOOXOOO --XOO-O- OOOOXXO- X-O-X-O- -O-OX-OX --------")
    (x o "-------- ---O--OO --OOXXXX -OXOOXXX -OXOXXXX OOXOOO-- -OOOO--- XXXOOX--"
         "OO-XXX-- XOOOXX-- OXOOOXX- --XXOXX- -OOXOO-- ---OXOO- ---XX-O- --XXX--O")
    (o x "OX-XXXO- -OXOOOO- OOOXXOOX -OOOOOO- ---XOXXO --O-XXXX -O--OOX- O---OXX-"
         "--X-O-X- ---OOX-- -OOOXO-- XXXXOOO- XXXXXOO- XOXOOOOO XOOOOO-- X-OOOO--")
    (o o "OO-XXX-- XXXXXXXX OXOOOOX- --XXOXO- -OXXOO-O -X-OXOO- ---XX-O- --XXX--O"
         "XO-O--O- XO-O-O-- XOXOOOO- XXXOOO-- XXXOOO-- XXXOO--- XXXXXX-- X-XOX-X-")
    (x x "-XOOOO-- --XXOOO- ---XOOOO --OXXOOO --OOOOX- ---XOOXX ----OOXX -------X"
         "OOOOO--- -XXOO--- XXOXOXXX -O-OXO-- OOOOOOO- -X--XXO- -X----O- -X-----O")
    (x o "XXXXXXXX XXXXXOOO --OXXXOO -OOOXOOO --OOXOOO -OOOXO-- ----X--- --------"
         "---XXOOO --XXXXO- -XXXXO-- XXXOOOO- XOOXXOO- XOOOXO-O --X-OXX- ------X-")
    (o x "-------- ---OX--- OOOOOO-- -OOOOO-- -XOOOO-- -OOXOOX- -OOOXOXX O-OOOOOO"
         "--OOO--- -OOO---- O-OOOOX- -OOOOOO- XXOXXOO- OOOOOO-- OOOOO-O- X-------")
    (o o "OX-OOOX- OO-OOO-- XXXXXXXX OOOOOO-- OOOOOOO- -X--OX-O -X--XXXO ---XO-XO"
         "-OOOOOO- --OOOO-O --OOOOO- -OOOOO-- OOXOXOO- OOXXXX-- --OXXXX- --XXXXXX")
    (x x "------O- ---OOO-- ---OOOOO -OOOXOO- -OOXXOO- XOXXO--- XXXO---- XXXO----"
         "OX-X---- -O-X---O OXOOOXOX -XXOOO-- XXOXO--- -X-OOOOO -X-O--O- -------O")
    (x o "XXXXXX-X OOOOOXX- --OOXXX- OOOOXOOO --OOOOOO ---O-O-- --O--O-- --------"
         "OOO-X--O -OO-XXO- -XOOXOXX --OXX-O- -OOOXO-- --O-XOO- -XO-X-O- X---X--O")
    (o x "OX----XO -OOOX-O- XOOOOOXX XXXOOO-- XXXOXO-- -OOXXO-- -OO-X--- -O------"
         "XXO-O--- XX-OOO-- XXOOOO-- XXOXXOO- XOXXOOO- XOOO-O-- XOO----- -O------")
    (o o "O-X-X-X- OOOXXX-- OXXOXXXX OXOXOXX- OOXOXX-- OXOXXXX- OOXX---X O--X----"
         "XO-----X OXO-O-X- -XXXXXOX OXOXXOOX OXXXOXXX -XXXOXO- -XXOOO-- --OOO---")
    (x x "---OOOO- --OOOOO- OOOXOOO- OOXXXOO- OOOXOX-- OOXOOOX- -O-XX--- XO---X--"
         "-------- ---O-X-- ---OXXX- -OOXOXXX OOOOOOOO -OXXXXOO --OOOOOO OOOOXOOO")
    (x o "-O-X--OX O-X-X-O- OOOXOXOO OOXXXXO- OOOOOXOO --OXOXX- -O--XXXX -----XO-"
         "OOOXXX-- OOOXXX-- OOOXXX-- OOOXXX-- OOOOXXOO -XOOXO-- -OX-X--- OX--X---")
    (o x "OX-X--XO -OOOXXXO XXOXXXXX XXXXXXX- XXXXOXX- -XOOOX-- XXOOOO-- -O------"
         "---X-O-- XO-OOO-X -OOOOXX- OOXXXXX- -OXXXOXX -XOXOXXX --XOXXXX --XOXX-X")
    (o o "O-X----- -O-XXXX- -XOOXXX- OOOXXXX- -OOOOX-- --XXXOX- ------O- ------XO"
         "--X-OOXX ---XOOX- --OOXXO- -XOXXOO- -XXXOOO- -XXXXO-- -X----O- --------")))

(define mobility-pairs
  '((x x "---O-OXO O---OXXX -OXXXOXX XOOOOXXX XOOXOOXX XOOOXXXX --OO-OO- ----OO--"
         "---XXX-- ---XX--- O-XXOX-- OOXXOXX- OXOOOXX- OOOOOO-- OOOXOXXX OOOOOOOO")
    (x o "XXXXXXX- XXOXXXOX XXXOXXOX XXOXOOOX XXXOOOOX -XOO--O- --OO---- --------"
         "---OOOO- O-OOXO-- -OOOOOXX XXOOOOXX XXXOOXXX XXXXXXXX --XXOO-- ----O---")
    (o x "OOOX-O-- -OOOOO-- OOOOXOXX ---XOOX- --XOXOO- ---XXOOO --XO--XO ---O--X-"
         "----XXX- --OOX--- ---OX--- XOOOXO-- XOOOXO-- XOOOXOOO X-OOOOO- --XXX-O-")
    (o o "OOOOOOOO -OOOOOOO XXOOXOOX XXXXXXXX OXXXXXXX -XXX-XXX XX------ --------"
         "O-XXXX-- -OOOXO-- -XOXXOXX XXXXXOXX XXXXXOXX XXXOOOOX XXOO---X --O-----")
    (x x "X------- XXO-OX-- XOXOXX-- XOOXOX-- XXXXXXO- XXOXOO-- --OOOO-- -----O--"
         "OOOOO--- OOXOX--- OOOXX--- OOOOX--- OOXXXX-- OXO-XXX- -XXO---- X-------")
    (x o "XX--X--- XXXOXX-- XOOXOXO- XOOXXXX- XXXOXXO- XXOXOO-- -OOOOO-- O----O--"
         "OOOOOX-- OOOOXO-- OOOXO-X- OXXOXX-- OXXXOX-- OXXOXX-- XXXXOX-- --X-----")
    (o x "-OOOOOOO X-OOOOXO OOOOXOOO OOXOOOOO -OXXXOXO O-XXXXOO ---X---O --------"
         "O--XXXXX O--XXOOX OOOXOXXX XXOXOXXX --OOXXXX --OXOOOX --OOOO-- -O--O---")
    (o o "-XOOO--- -XXOO--- OXOXOX-- -O-OX--- --OOOXX- --XOO-X- ---XO-XO --X-----"
         "---XXX-- ---O-O-- --OOXO-- ---OOOOX ---OXOXX ---OXXOX ----XOOX ---X-O-X")
    (x x "---O--O- --XXXO-X --XXOOXX -XOXXXXX -OOOOXOX --OOOOXX ----O-OX --------"
         "OOOOOOX- -OOOOX-- -XOOOOXX --OXOOX- XXXOOXXX O---OX-- -----X-- --------")
    (x o "X-XXX-X- -XOOOX-- XOXOX--- XXOXXO-- XOOOXOO- --OOO--- -OOOOO-- O-O-X---"
         "OOOOO-X- OOOOOX-- OOOOXXOX --OOXOOO --XOXX-- -XXOX--- ---XXO-- ---OX---")
    (o x "--XX-O-- ---XXO-O --OOXXOO --OOOOOO --OOOXO- --XXOOXX --O-OO-- -----O--"
         "-XXXXXXX -OXXXXX- -OOOOOO- --OOOOO- --OOXO-- ---OOOO- ---O-O-- --------")
    (o o "XXXXO-XO XOXO--X- XXXXXXXX XOXXX--- O-XXXX-- --XOXO-- -XXOO-O- --XOO--O"
         "XXXXXOO- XXXXXO-- XXXOXOO- XXXXXO-- XXXXXX-- XXOOXO-- XOO-X--- O-------")
    (x x "-O------ -O-O---- -OOOOO-- -OOOOOOX -OOXXOOX ---OXXXX ---XXXXX --XXXXXX"
         "----O--- ----O--- XOOOOO-- -XOOXXXX O-OOOXX- -OXXXXXO OO-OOO-- --XXXXX-")
    (x o "----OXXX --OOXOXX --OXOXOX OOXOXXOX -XXXOO-X -OXOO--- --O----- --------"
         "-X------ --XXX--- O-XXXX-- OOXXXXXX OOOOOOO- -OXOOOX- --OOOO-- ----O---")
    (o x "-----X-- -XOXXX-- -XOOXXX- -XOXXOO- -XOXXO-- --OOOOO- -XOOOOO- --XOOOOO"
         "----O--X ---OOOXX --XOOXOX --OXXOOX -OOXXOOX ---OXOXX --O-XXOX ----XXXO")
    (o o "OOOOOOOO -O-XOXOO OXOXOOXO -O-XOOOO --OXOOOO -XXXXXXO ----X-X- ----X--X"
         "O-OOO-O- -O-OOOO- X-OOOO-- XOOOOXO- XXXXXXXO OOOXOX-X ---OOXX- ---XXX-X")
    (x x "--O-X--- --OOXOO- OOOOOOO- OOOOOOO- XOXXXXX- -OOOOX-- ---OX--- --XXX---"
         "OOOX---- OOOX---- OOOXXXXX OOOOOO-- OOOXOXX- OX-O-OO- -XO---O- -O------")
    (x o "-------- ----O--- O-OOOO-- -OOXXXXX -OXXXOXX OXXXXXXX ---OOOXX ------OX"
         "-X--OO-- XXXOO--O -XOXOOOO --XXXOXO ---XOXXO ---OXXXO --O---X- -O------")
    (o x "OOOOOOO- XXXXXOX- -XOOOX-- -X-OXOO- --OXOOOO --XXOX-X ---O--X- ---O----"
         "XXXXXX-- -XXX-XO- XXXX-O-O -X-OOXOX X--OXOX- ---OOOO- ---OOOO- ---O---O")
    (o o "OOOOOO-- OOXOOO-- OOOOXXXX OOOOOXXX OOOOOXX- -XXXXX-X -XXX-X-- X-X-----"
         "---X-O-- O-OXXOOX OOOXOXOX -OOXOXXX --OOXXOX --OOXXOX --OXOOOX --XO-XXX")
    (x x "XXXXXXX- XXXXXX-- OXXXXO-- OOXXXO-- XXOXXO-- XXOOXOO- -OOXO--- O----O--"
         "-----O-- --XXOO-- OOOOXOX- OOOXXXX- -XOXXXX- XXXXOOXO X-XXOO-O --XXOO-O")
    (x o "XXXXXX-- XXXXXO-- XXXXOOO- XXXOOOO- XXOOOO-- X-OOXO-- -----X-- ------X-"
         "OOOOO--- OOXOOXX- OXOXOX-- -OOOXXOO XXXXXX-- -X-X-X-- X-X-O-X- -------X")
    (o x "OOOOX--- OOOXX--- OOXOX--- OXOOXX-- OXOOOXXX -XXXOO-- -XXXXXO- X-O-OOOO"
         "-XXXXX-- --XXOO-- -OOXXOOO --OOXXOO -OXOOXXO OOOXOOOO -OXXX--O --XXXX--")
    (o o "OXOOOOX- OXXOOOXX OOXOOOX- OOXXXX-- OOXXXX-- OOXO-XX- OX--O-X- -------X"
         "-XOXXXX- OXOXXXO- XXOXXXOO XXOXOXO- XXXXOX-- XXO-OX-- -X-OOOX- -------X")))

(define usual-boards
  '((x "-------- -------- -------- ---OX--- ---XO--- -------- -------- --------")
    (x "-------- ------X- --O-XX-- --XOXO-- --XXO--- ---OO--- ----O--- --------")
    (o "-------- ---XO-X- --OXXOO- -OXXXXX- --OXXX-- --XXXX-- ---XOX-- --X-OOO-")
    (x "--XXX--O --XXOOO- --XOXOO- OOXOXXO- OOOOOOO- XXOXXOO- -X-OOO-- X-X-OOO-")
    (x "XXXXXXXO OOOOOXXO XOXOXOXO XXOOXOOO XOXOOXOO XOXOXOO- -OOXOOOX XOXXXXXX")
    (o "OOOOOOOO XXXXXXXO XXOOXXXO XOXXXXXO XOXXOXXO XXXXXOXO XOOOOXOO XXXX-OOO")))

(define stuck-boards
  '((o "-------- -------- ----X--- ---XXX-- -XXXXXXX ---XXX-- ----X--- --------")
    (o "OOOOOOOO OXXOXXXO XXXXXXOO XOOXXOOO XOXXOOOO XOOXOXOO XOOOXXXO XXXXXXXX")
    (x "OOOX---- -O-X---- OXOX---- -X-XX--- ---XX--- ----X--- -------- --------")))

(define opening-boards
  '((x "-------- -------- --X----- ---XXO-- ---OO--- ---OX--- -------- --------")
    (x "-------- -------- -------- ---OX--- --XXO--- ---OOO-- -------- --------")
    (x "-------- -------- -------- --XXX--- ---XOOO- -----O-- -------- --------")
    (x "-------- -------- --O-OX-- --XOX--- ---XO--- -------- -------- --------")
    (x "-------- -------- -------- --XXXO-- ---XOO-- -----O-- -------- --------")))

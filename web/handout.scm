;;;; The two calls in the first handout. Press Run, and compare.

;; Nim, with piles of 2, 3 and 2.
(minimax '(2 3 2) nim-gc nim-end?)

;; The coin strip, with coins in boxes 3, 5 and 6.
(minimax '(3 5 6) coin-gc coin-end?)

;; Write your own procedures here, or open a file. Once it defines
;; one that you are to hand in, the built-in solutions are off.

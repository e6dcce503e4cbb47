;;;; Press Run, and compare the
;;;; results with the handout.

;; These calls use the built-in
;; solutions. A file that defines
;; one of your own turns them off.

;; Nim, with piles of 2, 3 and 2.
(minimax '(2 3 2) nim-gc nim-end?)

;; Coins in boxes 3, 5 and 6.
(minimax '(3 5 6) coin-gc coin-end?)

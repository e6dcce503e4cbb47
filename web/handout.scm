;;;; Press Run, and compare the
;;;; results with the handout.

;; Write your own procedures here,
;; above the calls. Once you define
;; one that you are to hand in, the
;; built-in solutions are off.


;; Nim, with piles of 2, 3 and 2.
(minimax '(2 3 2) nim-gc nim-end?)

;; Coins in boxes 3, 5 and 6.
(minimax '(3 5 6) coin-gc coin-end?)

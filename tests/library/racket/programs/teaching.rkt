;; The first three lines of this file were inserted by DrRacket. They record metadata
;; about the language level of this file in a form that our tools can easily process.
#reader(lib "htdp-advanced-reader.ss" "lang")((modname teaching) (read-case-sensitive #t) (teachpacks ()) (htdp-settings #(#t constructor repeating-decimal #t #t none #f () #f)))
(define-struct pile (name size))
(define PILES (list (make-pile "A" 3) (make-pile "B" 4)))
(define (pile-template p) (... (pile-name p) ... (pile-size p)))
(check-expect (total PILES) 7)
(check-expect (shrink (first PILES)) (make-pile "A" 2))
(check-within (distance (make-posn 1 1)) 1.414 0.001)
(check-error (shrink (make-pile "C" 0)) "shrink: empty C")
(define (total piles) (foldr (lambda (p n) (+ (pile-size p) n)) 0 piles))
(define (shrink p)
  (local [(define left (sub1 (pile-size p)))]
    (cond [(negative? left) (error 'shrink "empty " (pile-name p))]
          [else (make-pile (pile-name p) left)])))
(define (distance p) (sqrt (+ (sqr (posn-x p)) (sqr (posn-y p)))))
(printf "~a ~a\n" (* 0.5 3) (map boolean->string (list (= (+ 0.1 0.2) 0.3) (member 2 (list 1 2 3)) (string-contains? "at" "cat"))))
(printf "~s ~s ~s\n" (explode "Nim") (map shrink PILES) (quicksort (build-list 4 add1) >))

;;;; A rubric for another assignment: schemely grade --rubric examples/rubric.scm FOLDER

;;; The rubric has an interpreter to itself, so a model answer here is out of the students' reach.
(define (model-flatten tree)
  (cond ((null? tree) '())
        ((pair? tree) (append-map model-flatten tree))
        (else (list tree))))

(define (random-tree height)
  (map (lambda (index) (if (and (> height 0) (= (random 2) 0)) (random-tree (- height 1)) index))
       (iota (random 4))))

(problem 'flatten 10
  (check "leaves a flat list alone" 1
    (expect '(flatten '()) '())
    (expect '(flatten '(a b c)) '(a b c)))
  (check "flattens nested lists" 3
    (map (lambda (tree) (expect `(flatten ',tree) (model-flatten tree)))
         (map random-tree (make-list 30 3)))))

(problem 'square-root 5
  (check "is right to three places" 1
    (map (lambda (n)
           (verify `(square-root ,n)
                   (lambda (result)
                     (or (and (real? result) (< (abs (- result (sqrt n))) .001))
                         (wrong (string "about " (sqrt n)))))))
         '(1 2 9 1000))))

(problem 'make-stack 5
  (together-with 'push! 'pop!)
  (check "gives back the last item first" 1
    (expect '(let ((stack (make-stack)))
               (push! stack 'a)
               (push! stack 'b)
               (let* ((first (pop! stack)) (second (pop! stack)))
                 (list first second)))
            '(b a))))

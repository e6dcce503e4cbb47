;; Pathnames.
(define p (->pathname "/course/games/nim.old.scm"))
(list (pathname-directory p) (pathname-name p) (pathname-type p) (pathname-version p) (pathname-device p))
(map ->namestring (list (pathname-new-type p "bin") (pathname-new-name p "sim") (pathname-new-directory p '(relative "a" up)) (file-pathname p) (directory-pathname p)))
(map (lambda (name) (list (pathname-directory name) (pathname-name name) (pathname-type name))) '("" ".emacs" "a." "../x" "./x/" "a//b" "*.scm" "a/.."))
(map ->namestring (list (merge-pathnames "hw.scm" "/a/b/") (merge-pathnames "c/hw" "/a/b/x.txt") (merge-pathnames "/hw" "/a/") (merge-pathnames "../hw" "/a/b/")))
(list (enough-namestring p "/course/") (file-namestring p) (directory-namestring p))
(map ->namestring (list (pathname-as-directory "a/b") (directory-pathname-as-file "a/b/") (pathname-default-type "a" "scm") (pathname-default-type "a.txt" "scm")))
(->namestring (make-pathname #f #f '(absolute "a") "b" "c" #f))
(list (pathname=? "a/b" "a//b") (pathname? "a") (pathname-wild? "*.scm") (directory-pathname? "a/") (equal? p (->pathname (->namestring p))))
p
(->pathname 5)

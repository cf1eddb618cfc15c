" Syntax colouring for .pzl puzzle files. Only the reserved words are keywords: the others are known
" by their position, and a later match wins over an earlier one.
if exists('b:current_syntax')
  finish
endif

syntax keyword pzlReservedWords and or not implies in if else for divides true false
syntax match pzlClauseWords /\<\%(with\|copies\|any\|to\|none\|rotation\|symmetry\|keeping\|some\|best\|fixed\|onesided\|reversible\|on\|by\|value\|as\|between\)\>/
syntax match pzlBuiltinLists /\<\%(adjacent\|board\|columns\|links\|pentominoes\|rows\|tetrominoes\)\>/
syntax match pzlBuiltinFunctions /\<\%(abs\|acyclic\|all\|among\|any\|area\|around\|at\|blocks\|box\|cell\|checked\|circuit\|connected\|count\|distinct\|flatten\|groups\|index\|inside\|int\|leading\|len\|lines\|link\|loop\|marked\|max\|min\|neighbours\|number\|owner\|paint\|pairs\|parts\|patches\|picture\|polyforms\|positions\|prime\|product\|ray\|reverse\|runs\|shift\|sum\|together\|touching\|used\|windows\|word\|zip\)\ze(/
syntax match pzlBuiltinLattices /\%(\<lattice\s\+\)\@<=\%(square\|cubic\|hex\|triangle\|prism\|spheres\|pyramid\)\>/
syntax match pzlCellFields /\%([^.]\.\)\@<=\%(x\|y\|z\|pos\|flavour\|mark\|ends\)\>/
syntax match pzlLatticeWords /\%(\%(^\|[;{]\)\s*\)\@<=\%(axes\|flavour\|shift\|turn\|mirror\|neighbours\)\ze\s/
syntax match pzlStatementWords /\%(\%(^\|[;{]\)\s*\)\@<=\%(puzzle\|param\|let\|def\|use\|lattice\|board\|values\|tiles\|givens\|var\|piece\|pieces\|optional\|require\|up\|expect\|helper\|minimise\|maximise\|minimize\|maximize\|show\|links\|regions\|wrap\|draw\)\>/

syntax match pzlNumber /\<\d[0-9_]*/
syntax match pzlComment /#.*/ contains=@Spell
syntax region pzlString start=/"/ end=/"\|$/
syntax region pzlFormat start=/\<f"/ end=/"\|$/ contains=pzlField
syntax match pzlField /{[^}]*}/ contained
syntax region pzlPicture start=/"""/ end=/"""/
" A picture opens and closes alike, so only the top of the file tells which is which.
syntax sync fromstart

highlight default link pzlReservedWords Keyword
highlight default link pzlStatementWords Statement
highlight default link pzlLatticeWords Statement
highlight default link pzlClauseWords StorageClass
highlight default link pzlBuiltinFunctions Function
highlight default link pzlBuiltinLists Identifier
highlight default link pzlBuiltinLattices Type
highlight default link pzlCellFields Identifier
highlight default link pzlNumber Number
highlight default link pzlComment Comment
highlight default link pzlString String
highlight default link pzlFormat String
highlight default link pzlField Special
highlight default link pzlPicture String

let b:current_syntax = 'pzl'

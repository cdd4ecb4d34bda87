# A Gomocup engine that plays the first free cell, except for the fault named by
# $1. It adds the id of each process that it starts to the file $2.
fault=$1 pids=$2
echo $$ >>"$2"
if [ "$fault" != sound ]; then
  sleep 600 & # holds the pipes open, and must be killed with its parent
  echo $! >>"$2"
fi

move() {
  case $fault in
    never-moves) exec sleep 600 ;;
    exits) echo "out of cheese" >&2; exit 3 ;;
    throws) printf 'TypeError: no \033[31m/home/me\n    at main\n' >&2; exit 1 ;;
    floods) yes "MESSAGE thinking" ;;
    floods-one-line) yes | tr -d '\n' ;;
    floods-stderr) yes "$(printf '%01000d' 0)" | head -n 20000 >&2 ;;
    waits-for-a-file) : >"$pids.asked"; until [ -e "$pids.go" ]; do sleep 0.05; done ;;
    occupied) echo "${last:-0,0}"; return ;;
    outside) echo 10,0; return ;;
    refuses-to-move) echo "ERROR unsupported rule"; return ;;
    misspells) echo "0 0"; return ;;
  esac
  i=0
  while last=$((i % width)),$((i / width)); do
    case "$taken " in *" $last "*) i=$((i + 1)) ;; *) break ;; esac
  done
  taken="$taken $last"
  case $fault in
    suggests) echo "SUGGEST $last" ;;
    chatty) printf 'MESSAGE 9,9\rDEBUG 9,9\n\ndepth 3\r\n%s\r\n' "$last"; echo "moved" >&2 ;;
    *) echo "$last" ;;
  esac
}

case $fault in
  exits-at-once) echo "no weights file" >&2; exit 3 ;;
  never-loads) exec sleep 600 ;;
  loads-slowly) sleep 0.5 ;;
  chatty) echo "Chatty 1.0" ;;
esac
while read -r line; do
  rest=${line#* }
  case $fault:$line in
    never-greets:*START* | ignores-line-length:LINELENGTH* | ignores-restart:RESTART) ;;
    floods-at-start:*START*) yes ;;
    refuses-board:*START*) echo "ERROR only 20x20" ;;
    five-only:LINELENGTH* | no-restart:RESTART) echo UNKNOWN ;;
    chatty:INFO*) echo "ERROR Unknown command: $rest" ;;
    *:LINELENGTH*) echo OK ;;
    *:RESTART) taken= last=; echo OK ;;
    *:*START*) width=${rest%,*}; echo OK ;;
    *:TURN*) last=$rest taken="$taken $rest"; move ;;
    *:[0-9]*) last=${line%,*} taken="$taken ${line%,*}" ;;
    *:BEGIN | *:DONE) move ;;
    *:PLAY*) echo "$rest" ;;
    ignores-end:END) wait ;;
    *:END) exit ;;
  esac
done

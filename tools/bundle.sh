#!/bin/sh
# Trunk runs this after each build. It makes bully.js, the language files, and bully.html from index.html.
set -eu
out=${TRUNK_STAGING_DIR:?}

# Comments and indentation are most of the glue's size.
{
  echo 'function bindings() {'
  cat "$out/bully-lab.js"
  echo 'return wasm_bindgen; }'
  cat static/shell.js
} | sed -E 's/^[[:space:]]+//; /^(\/\/|\/\*\*$|\/\*\*.*\*\/$|\* |\*\/?$|$)/d' >"$out/bully.js"
rm "$out/bully-lab.js"

mkdir "$out/languages"
for folder in static/languages/*; do
  # English is in the wasm.
  [ "$folder" = static/languages/en ] || sed '/^#/d' "$folder"/*.txt >"$out/languages/${folder##*/}.txt"
done

cd "$out"
# Trunk leaves its own instructions in when it injects no script.
sed '/data-trunk/d' index.html >page.html
mv page.html index.html
{
  sed '/data-loader/d; /<\/body>/,$d' index.html
  for file in *.wasm bully-worker.js languages/*; do
    printf '<script type="text/plain" data-bully-file="%s">' "$file"
    # Packed, because a data: URL, as pandoc makes of this page, holds only 2 MB.
    gzip -9 <"$file" | base64 | tr -d '\n'
    echo '</script>'
  done
  echo '<script type="module">'
  cat bully.js
  printf 'init();\n</script>\n</body>\n</html>\n'
} >bully.html

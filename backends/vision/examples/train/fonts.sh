#!/bin/sh
# Unpacks the training fonts into FOLDER/train and the test fonts into FOLDER/test and
# FOLDER/unusual, without installing them. Needs Debian 12's package lists. No family is in two sets.
set -eu
folder=${1:?usage: fonts.sh FOLDER}

unpack() {
    target=$folder/$1
    shift
    mkdir -p "$target"
    (
        cd "$target"
        for name; do apt-get download "fonts-$name"; done
        for package in ./*.deb; do dpkg -x "$package" . && rm "$package"; done
    )
}

unpack train clear-sans 3270 comic-neue hermit adf-gillius adf-universalis adf-verana \
    adf-baskervald agave allerta anonymous-pro averia-sans-gwf b612 bebas-neue breip cantarell \
    comfortaa courier-prime crosextra-carlito dancingscript dejavu-core dejavu-extra \
    dkg-handwriting dosis dotgothic16 dustin ebgaramond fantasque-sans firacode freefont-ttf \
    gemunu-libre go humor-sans inconsolata inter jura kaushanscript lato league-spartan \
    leckerli-one lemonada liberation2 linuxlibertine lobster monofur mononoki national-park \
    noto-mono ocr-b open-sans opendin oxygen pc play proggy quicksand roboto-unhinted \
    roboto-slab routed-gothic rufscript sil-andika sora terminus texgyre tomsontalks tuffy \
    vollkorn wine yanone-kaffeesatz yusei-magic amiga sjfonts staypuft eurofurence
unpack test cabin karla manrope paratype jetbrains-mono crosextra-caladea junction \
    quattrocento sil-charis league-mono adf-switzera
unpack unusual beteckna lindenhill monoid mplus cardo oldstandard goudybookletter adf-ikarius \
    adf-romande adf-tribun hack

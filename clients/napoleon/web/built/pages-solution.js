import{offerPractice as c}from"./review.js";import{showUnstored as d}from"./review.js";import{count as l,longDate as p,PAR_NOTE as f}from"./main.js";import{html as r,link as h}from"./main.js";import{setTitle as u}from"./main.js";import{get as $}from"./main.js";async function g(o){let[,e="",n="today"]=o.path.map(encodeURIComponent),a=await $(`daily/${e}/${n}/replay`,o.signal),i=p(n,{day:"numeric",month:"short",year:"numeric"});u(`Winning line, ${i}`);function m(t){let{feed:s}=t.table;t.result=()=>r`<div>
          <h2>Winning line</h2>
          <p class="quiet">${i}: par ${l(s.latest.event.moves,"move")}</p>
        </div>
        ${h(`/daily/${e}/${n}`,"Standings","button primary")}`,t.table.add("controls",()=>r`<p class="verdict">${f}</p>`),t.go(0)}await d(o,a,[c,m])}export{g as show};

import{offerPractice as s}from"./review.js";import{showUnstored as c}from"./review.js";import{count as p,longDate as d}from"./main.js";import{html as l,link as f}from"./main.js";import{setTitle as h}from"./main.js";import{get as u}from"./main.js";async function $(o){let[,e="",t="today"]=o.path.map(encodeURIComponent),r=await u(`daily/${e}/${t}/replay`,o.signal),i=d(t,{day:"numeric",month:"short",year:"numeric"});h(`Winning line, ${i}`);function a(n){let{feed:m}=n.table;n.result=()=>l`<div>
          <h2>Winning line</h2>
          <p class="quiet">${i}: par ${p(m.latest.event.moves,"move")}</p>
        </div>
        ${f(`/daily/${e}/${t}`,"Standings","button primary")}`,n.go(0)}await c(o,r,[s,a])}export{$ as show};
